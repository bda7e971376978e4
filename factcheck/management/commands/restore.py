from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from factcheck.restore import RestoreError, restore_backup


class Command(BaseCommand):
    help = "Fill a new installation from a backup, on either database, and verify its trail."
    requires_system_checks = ["settings"]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            restore_backup(file)
        except RestoreError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"{file} cannot be restored: {error.strerror}.") from error
        self.stdout.write(f"Restored {file}.")
        call_command("audit", "verify", stdout=self.stdout)
