"""Model files: a zip of JSON, plain arrays and ONNX graphs. Reading one runs no code from it."""

import hashlib
import io
import zipfile
import zlib

import numpy as np
from pydantic import BaseModel

from verification.engine.learning.heads import Array, GraphHead, Head, LinearHead
from verification.engine.learning.model import Card, Model

FORMAT = 1
MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 400 * 2**20


class ModelFileError(ValueError):
    """The file is corrupt, too large, or from an incompatible release."""


class _Manifest(BaseModel):
    format: int
    card: Card
    heads: dict[str, tuple[str, ...]]  # the classes of each
    arrays: list[str]


def write_model(model: Model) -> bytes:
    """The same model always gives the same bytes, and so the same name."""
    manifest = _Manifest(
        format=FORMAT,
        card=model.card,
        heads={name: head.classes for name, head in model.heads.items()},
        arrays=list(model.arrays),
    )
    members = {"model.json": manifest.model_dump_json(indent=1).encode()}
    for name, head in model.heads.items():
        if isinstance(head, LinearHead):
            members[f"heads/{name}.npy"] = _array_bytes(head.weights)
        else:
            members[f"heads/{name}.onnx"] = head.graph
    members |= {f"arrays/{name}.npy": _array_bytes(array) for name, array in model.arrays.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def read_model(content: bytes) -> Model:
    if len(content) > MAX_FILE_BYTES:
        raise ModelFileError(f"A model file may have at most {MAX_FILE_BYTES >> 20} MB.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return _unpack(archive, hashlib.sha256(content).hexdigest())
    except ModelFileError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError) as error:
        raise ModelFileError("This is not a whole Factcheck Desk model file.") from error
    except MemoryError as error:
        raise ModelFileError("This model file describes arrays too large to hold.") from error


def check_graphs(model: Model) -> None:
    """For files from elsewhere: refuse a graph that could loop or read another file."""
    import onnx
    from google.protobuf.message import DecodeError

    for head in model.heads.values():
        if not isinstance(head, GraphHead):
            continue
        try:
            parsed = onnx.load_model_from_string(head.graph)
        except DecodeError as error:
            raise ModelFileError("A graph in this model file is corrupt.") from error
        attributes = [attribute for node in parsed.graph.node for attribute in node.attribute]
        tensors = [*parsed.graph.initializer, *(t for a in attributes for t in (a.t, *a.tensors))]
        if (
            parsed.functions
            or parsed.graph.sparse_initializer
            or any(node.domain not in ("", "ai.onnx.ml") for node in parsed.graph.node)
            or any(a.HasField("g") or a.graphs or a.HasField("sparse_tensor") for a in attributes)
            or any(tensor.external_data for tensor in tensors)
        ):
            raise ModelFileError("A graph in this model file does more than classify.")


def _unpack(archive: zipfile.ZipFile, digest: str) -> Model:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ModelFileError(f"A model may unpack to at most {MAX_UNPACKED_BYTES >> 20} MB.")
    manifest = _Manifest.model_validate_json(archive.read("model.json"))
    if manifest.format != FORMAT:
        raise ModelFileError(
            f"This model file has format {manifest.format}, and this release reads {FORMAT}."
        )

    def array(name: str) -> Array:
        return np.asarray(np.load(io.BytesIO(archive.read(name)), allow_pickle=False))

    heads: dict[str, Head] = {
        name: GraphHead(classes, archive.read(f"heads/{name}.onnx"))
        if f"heads/{name}.onnx" in archive.namelist()
        else LinearHead(classes, array(f"heads/{name}.npy"))
        for name, classes in manifest.heads.items()
    }
    arrays = {name: array(f"arrays/{name}.npy") for name in manifest.arrays}
    return Model(manifest.card, heads, arrays, digest)


def _array_bytes(array: Array) -> bytes:
    content = io.BytesIO()
    np.save(content, array, allow_pickle=False)
    return content.getvalue()
