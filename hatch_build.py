"""Put templates, static files and translations in the wheel. Babel stands in for gettext."""

import tempfile
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface):
    def initialize(self, version, build_data):
        self.compiled = tempfile.TemporaryDirectory()
        if version == "editable":  # a checkout uses its own folders
            return
        root = Path(self.root)
        for source in root.glob("locale/*/LC_MESSAGES/django.po"):
            target = Path(
                self.compiled.name, source.relative_to(root / "locale").with_suffix(".mo")
            )
            target.parent.mkdir(parents=True)
            with source.open("rb") as po, target.open("wb") as mo:
                write_mo(mo, read_po(po))
        build_data["force_include"] |= {
            self.compiled.name: "factcheck/locale",
            str(root / "static"): "factcheck/static",
            str(root / "templates"): "factcheck/templates",
        }

    def finalize(self, version, build_data, artifact_path):
        self.compiled.cleanup()
