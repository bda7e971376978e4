"""Where exported encoders live, and the one-time download and export that puts them there."""

import multiprocessing
import os
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from verification.engine.encoders.pretrained import (
    EMBEDDING,
    EXPORT_VERSION,
    READERS,
    RELEVANCE,
    Pretrained,
)


class EncoderError(RuntimeError):
    """An encoder could not be fetched or exported; the message names the remedy."""


def encoders_folder() -> Path:
    """By default in the user's cache folder, so that every data folder shares one copy."""
    named = os.environ.get("FACTCHECK_ENCODERS", "").strip()
    return Path(named).expanduser() if named else user_cache_path("factcheck") / "encoders"


def folder_of(source: Pretrained) -> Path:
    return encoders_folder() / f"{source.name}-{source.revision[:12]}-{EXPORT_VERSION}"


def output_cache_path() -> Path:
    """The file in which training and benchmarks keep the encoders' outputs."""
    return user_cache_path("factcheck") / "encoder-outputs.sqlite3"


def ensure_encoders(readers: Sequence[Pretrained] = READERS) -> None:
    for source in (RELEVANCE, EMBEDDING, *readers):
        ensure(source)


def ensure(source: Pretrained) -> Path:
    folder = folder_of(source)
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            if not folder.exists():
                print(f"Preparing the {source.name} encoder (once)…", file=sys.stderr, flush=True)
                original = download(source)
                # An export holds gigabytes of weights, which a process of its own gives back.
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                    pool.submit(_export, source, original, folder).result()
    except (OSError, BrokenExecutor) as error:
        raise EncoderError(
            f"The {source.name} encoder could not be written to {folder.parent} ({error}). "
            "It needs 3 GB of free memory and 1 GB of free disk. Make room, then start again."
        ) from error
    return folder


def download(source: Pretrained) -> Path:
    """The original model's files. An interrupted download starts again at its next call."""
    from huggingface_hub import hf_hub_download

    try:
        files = [
            hf_hub_download(source.repository, name, revision=source.revision)
            for name in ("config.json", "model.safetensors", "tokenizer.json")
            if name != "tokenizer.json" or not source.vocabulary_of
        ]
    except Exception as error:  # the hub's client raises its own, its HTTP library's and OSError
        raise EncoderError(
            f"The model {source.repository} could not be downloaded ({type(error).__name__}). "
            "Check that this machine reaches huggingface.co and *.hf.co (set HTTPS_PROXY if it "
            "needs a proxy) and has 3 GB of free disk, then start again. If it has no network, run "
            "`factcheck encoders` with this version on one that has, copy the folder that it "
            "prints, and name that folder in FACTCHECK_ENCODERS."
        ) from error
    return Path(files[0]).parent


def _export(source: Pretrained, original: Path, folder: Path) -> None:
    from verification.engine.encoders.export import export

    if hasattr(os, "nice"):
        os.nice(10)
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    export(source, original, partial)
    partial.rename(folder)
