import json
import sys
import threading
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, transaction
from rich.console import Console

from verification.accounts.models import Desk, User
from verification.checks.display.json_result import CheckOut, check_json
from verification.checks.display.results import load_result
from verification.checks.display.terminal import print_result
from verification.checks.edit import claims
from verification.checks.forms.box import read_submission
from verification.checks.images.seen_before import seen_before
from verification.checks.intake.claim_files import inputs_in
from verification.checks.intake.submissions import submit
from verification.checks.models import Check, CheckedClaim
from verification.checks.run import queue
from verification.checks.run.page_reader import close_reader, shared_reader
from verification.engine.files import FileError

FAILED, BAD_INPUT = 1, 2
STEPS = [
    "Searching",
    "Reading and ranking pages",
    "Ranking",
    "Weighing the evidence",
    "Assessing flags",
]


class Command(BaseCommand):
    help = (
        "Check a claim, a URL, an article or an image here, and store it like any other check. "
        "Exits with 0 whatever the verdict, 1 if a check failed, and 2 if an input was refused."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("input", nargs="?", help="a claim, a URL or an article's text")
        what.add_argument(
            "--file",
            type=Path,
            help="check each line, Word paragraph or claim in a table; - is standard input",
        )
        parser.add_argument(
            "--upload", type=Path, help="check an image or a document; INPUT is an image's caption"
        )
        what.add_argument(
            "--confirm", type=UUID, metavar="ID", help="let a pasted article's claims go outside"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON line a check")
        parser.add_argument("--language", help="the language's code; detected unless given")
        parser.add_argument("--claimant", help="who said it")
        parser.add_argument("--date", dest="made_on", metavar="DATE", help="when it was said")
        parser.add_argument("--second-wording", help="the claim in a second language")
        parser.add_argument(
            "--providers", type=lambda text: text.replace(",", " ").split(), help="a comma list"
        )
        parser.add_argument("--user", help="the author; without one, only editors see the check")

    def handle(self, *args: Any, **options: Any) -> None:
        self.options, self.status = options, Console(stderr=True)
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, or Arabic would fail
        if options["upload"] and (options["file"] or options["confirm"]):
            raise CommandError("--upload takes no --file or --confirm.", returncode=BAD_INPUT)
        if all(options[name] is None for name in ("input", "file", "upload", "confirm")):
            raise CommandError("Give INPUT, --file, --upload or --confirm.", returncode=BAD_INPUT)
        worst: int | None
        try:
            if options["confirm"]:
                worst = self.run(lambda: self.confirmed(options["confirm"]))
            elif path := options["upload"]:
                with path.open("rb") as file:
                    worst = self.verify(options["input"] or "", File(file, path.name))
            else:
                inputs = inputs_in(options["file"]) if options["file"] else [options["input"]]
                worst = max(map(self.verify, inputs), default=None)
        except (DatabaseError, OSError, FileError) as error:
            refused = isinstance(error, FileError | FileNotFoundError | IsADirectoryError)
            raise CommandError(error, returncode=BAD_INPUT if refused else FAILED) from error
        finally:
            close_reader()
        if worst is None:
            raise CommandError("The file has no lines to check.", returncode=BAD_INPUT)
        if worst:
            sys.exit(worst)

    def verify(self, text: str, file: "File[bytes] | None" = None) -> int:
        names = ("language", "claimant", "made_on", "second_wording", "providers")
        try:
            given = {name: self.options[name] for name in names}
            submission = read_submission(Desk.current(), file, input=text, **given)
        except ValidationError as error:
            self.stderr.write(error.messages[0])
            if self.options["json"]:
                refused = CheckOut(id=None, input="", language=None, status="failed", error=None)
                self.print_json(
                    refused.model_dump() | {"input": text.strip(), "error": error.messages[0]}
                )
            return BAD_INPUT
        return self.run(lambda: submit(submission, self.author(), here=True))

    def author(self) -> User | None:
        if not (name := self.options["user"]):
            return None
        if user := User.objects.filter(username=name.lower(), is_active=True).first():
            return user
        raise CommandError(f"There is no user {name!r}.", returncode=BAD_INPUT)

    @transaction.atomic
    def confirmed(self, check_id: UUID) -> Check:
        waiting = Check.objects.select_for_update().filter(needs_confirmation=True)
        check = waiting.filter(pk=check_id).first()
        if not check or not (texts := list(check.claims.values_list("text", flat=True))):
            raise CommandError("That check has no claims to confirm.", returncode=BAD_INPUT)
        claims.set_claims(self.author(), check, texts, check.language, check.providers)
        queue.requeue(check, here=True)
        return check

    def run(self, accept: Callable[[], Check]) -> int:
        # The extraction processes start while the engine loads, which `--help` must not wait for.
        threading.Thread(target=shared_reader().warm, daemon=True).start()
        from verification.checks.run.runner import run_check

        check = accept()
        with self.status.status("Starting") as status:

            def show(claim: CheckedClaim) -> None:
                bar = ("━━━━" * claim.stage).ljust(4 * len(STEPS), "┄")
                status.update(f"Claim {claim.position + 1} {bar} {STEPS[claim.stage]}")

            try:
                run_check(check.pk, show)
            except KeyboardInterrupt:
                queue.abandon(check.pk)
                sys.exit(130)
        check.refresh_from_db()
        self.report(check)
        return 0 if check.status == Check.Status.DONE else FAILED

    def report(self, check: Check) -> None:
        result = load_result(check, confidential=False)
        seen = seen_before(result.article.stored, self.author()) if result.article else []
        if self.options["json"]:
            self.print_json(check_json(result, seen))
        else:
            print_result(Console(file=self.options.get("stdout"), highlight=False), result, seen)
        if check.needs_confirmation and result.claims:
            self.stderr.write(
                "This text may be a draft, so nothing of it has left this machine. To put its "
                f"claims to {', '.join(check.providers)}: factcheck verify --confirm {check.pk}"
            )

    def print_json(self, content: dict[str, object]) -> None:
        line = json.dumps(content, ensure_ascii=False)
        # Python's `splitlines` would cut a line at these, and a lone surrogate cannot be printed.
        escaped = line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
        self.stdout.write(escaped.encode(errors="backslashreplace").decode())
        self.stdout.flush()
