from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A form that is being acted on, or the last one that a user sent with success."""

    fingerprint = models.CharField(
        max_length=64, primary_key=True, help_text="A keyed hash, so no typed text is kept."
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    done = models.BooleanField(default=False)
    location = models.TextField(blank=True, help_text="Where the answer led, if it redirected.")

    def __str__(self) -> str:
        return self.fingerprint
