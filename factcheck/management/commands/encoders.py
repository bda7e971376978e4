import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = (
        "Fetch and prepare every encoder, and print their folder. For a machine with no network, "
        "copy that folder there, and name it in FACTCHECK_ENCODERS."
    )
    requires_system_checks = ["settings"]

    def handle(self, **options: Any) -> None:
        from verification.engine.encoders.store import (
            EncoderError,
            encoders_folder,
            ensure_encoders,
        )

        try:
            ensure_encoders()
        except EncoderError as error:
            raise CommandError(str(error), returncode=os.EX_UNAVAILABLE) from error
        self.stdout.write(str(encoders_folder()))
