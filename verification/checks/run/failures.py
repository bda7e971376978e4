"""Why a check failed. The row keeps a code, so that each reader gets it in their own language."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from verification.engine.encoders.store import EncoderError
from verification.registry.versions import RegistryError


class Failure(models.TextChoices):
    UNREAD = "unread", _("Check the URL in your browser, and paste the text instead.")
    FILE = "file", _("Try another file, or paste the text instead.")
    PRIVATE = "private", _("The address is on a private network. Paste the text, or ask an admin.")
    SOCIAL = "social", _("That network shows its posts only after a login. Paste the post’s text.")
    ENCODERS = "encoders", _("The models are not ready. Tell an admin, then try again.")
    ERASED = "erased", _("An admin has erased this text, so it cannot be checked.")
    CANCELLED = "cancelled", _("This check was cancelled.")
    CRASHED = (
        "crashed",
        _("This check was cut off three times. Ask an admin about memory and disk, and try again."),
    )
    FAULT = "fault", _("Something went wrong on our side. Try again, and then tell an admin.")


class CheckFailedError(Exception):
    def __init__(self, failure: Failure, detail: str = "") -> None:
        super().__init__(failure.value)
        self.failure, self.detail = failure, detail


EXPECTED_ERRORS = (CheckFailedError, EncoderError, RegistryError)


def failure_of(error: Exception | None) -> tuple[Failure, str]:
    """With its detail. That of a fault is its kind alone, since its message may quote a draft."""
    if isinstance(error, CheckFailedError):
        return error.failure, error.detail
    if isinstance(error, EXPECTED_ERRORS):
        return Failure.ENCODERS, str(error)
    return (Failure.FAULT, type(error).__name__) if error else (Failure.CRASHED, "")
