"""Keyed residues of erased pictures, by which the desk declines them at any size or quality."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from verification.audit.models import ErasedPicture
from verification.engine.images.residue import is_among, residue_of


def bar_pictures(details: Iterable[str]) -> None:
    ErasedPicture.objects.bulk_create(ErasedPicture(residue=_residue(one)) for one in {*details})


def is_barred_picture(detail: str) -> bool:
    barred = ErasedPicture.objects.values_list("residue", flat=True)
    return is_among(_residue(detail), map(bytes, barred))


def _residue(detail: str) -> bytes:
    return residue_of(detail, salted_hmac("erased", "pictures", algorithm="sha256").digest())
