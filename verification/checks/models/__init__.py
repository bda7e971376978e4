from verification.checks.models.check import Batch, Check
from verification.checks.models.claim import CheckedClaim, Correction
from verification.checks.models.page import SpareSnapshot, StoredFlag, StoredPage

__all__ = [
    "Batch",
    "Check",
    "CheckedClaim",
    "Correction",
    "SpareSnapshot",
    "StoredFlag",
    "StoredPage",
]
