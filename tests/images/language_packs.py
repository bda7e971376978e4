"""Tesseract's language models are optional, so a test that reads pixels asks for them first."""

import pytest

from verification.engine.images.language_packs import missing_packages


def need_tesseract():
    if missing := missing_packages():
        pytest.skip(f"Install {' '.join(missing)}")
