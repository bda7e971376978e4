from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that is being acted on, the last that a user sent with success, or a call's key."""

    fingerprint = models.CharField(
        max_length=64, primary_key=True, help_text="A keyed hash, so no typed text is kept."
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now, db_index=True)
    call = models.CharField(
        max_length=64, blank=True, help_text="For a key, a keyed hash of the call that used it."
    )
    done = models.BooleanField(default=False)
    location = models.TextField(blank=True, help_text="Where a form led, or what a call made.")

    def __str__(self) -> str:
        return self.fingerprint
