from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from verification.audit.integrity import verify_trail
from verification.audit.models import TrailEntry
from verification.audit.remains import has_room_to_rewrite, rewrite_database
from verification.checks.models import Check


class Command(BaseCommand):
    help = "Verify the trail, replay a check, or clear the database of traces of erased text."
    requires_system_checks = ["settings"]

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        verify = actions.add_parser("verify", help="check every entry and snapshot")
        verify.add_argument(
            "--expect",
            metavar="SIGNATURE",
            help="also require the entry that an earlier run printed as the last",
        )
        replay = actions.add_parser("replay", help="recompute a check from its snapshots, offline")
        replay.add_argument("id")
        actions.add_parser("compact", help="rewrite the database; the desk waits meanwhile")

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "verify":
            self._verify(options["expect"])
        elif action == "replay":
            self._replay(options["id"])
        else:
            self._compact()

    def _compact(self) -> None:
        if not has_room_to_rewrite():
            raise CommandError("This needs free disk space of twice the database's size.")
        if not rewrite_database():
            raise CommandError("A backup or another long reader is at work. Run this again later.")
        self.stdout.write("The database is rewritten, without traces of erased or deleted text.")

    def _verify(self, expected: str | None) -> None:
        report = verify_trail()
        if expected and not TrailEntry.objects.filter(signature=expected.strip().lower()).exists():
            report.faults.append("No entry has the expected signature: the trail was rolled back.")
        for fault in report.faults:
            self.stdout.write(fault)
        if report.faults:
            raise CommandError("The trail is not whole. Keep this data, and compare a backup.")
        self.stdout.write(
            f"The trail is whole: {report.entries} entries and {report.snapshots} snapshots."
        )
        if report.signature:
            self.stdout.write(f"Last signature: {report.signature}")

    def _replay(self, check_id: str) -> None:
        from verification.checks.run.replay import replay

        try:
            check = Check.objects.get(pk=check_id)
        except (Check.DoesNotExist, ValidationError):
            raise CommandError(
                f"There is no check {check_id}. Its id is in the address of its page.", returncode=2
            ) from None
        outcome = replay(check)
        for line in (*outcome.notes, *outcome.differences):
            self.stdout.write(line)
        if outcome.differences:
            raise CommandError("The replay differs from the record.")
        if outcome.is_partial:
            self.stdout.write("Apart from what the trail records as erased, nothing differs.")
        else:
            self.stdout.write("The replay gives the recorded result.")
