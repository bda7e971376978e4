from verification.checks.models.check import Batch, Check
from verification.checks.models.claim import CheckedClaim, Correction
from verification.checks.models.page import SpareSnapshot, StoredFlag, StoredPage
from verification.checks.models.share import Overlap, Share

__all__ = [
    "Batch",
    "Check",
    "CheckedClaim",
    "Correction",
    "Overlap",
    "Share",
    "SpareSnapshot",
    "StoredFlag",
    "StoredPage",
]
