"""What people add to a check: its write-up and ratings, comments, and decisions on flags."""

from verification.review.models.decisions import Comment, DraftDecision, FlagDecision
from verification.review.models.ratings import ClaimRating, Scale, statement_of
from verification.review.models.review import Appearance, Citation, Review

__all__ = [
    "Appearance",
    "Citation",
    "ClaimRating",
    "Comment",
    "DraftDecision",
    "FlagDecision",
    "Review",
    "Scale",
    "statement_of",
]
