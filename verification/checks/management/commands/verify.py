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
from django.db.models import F
from rich.console import Console

from verification.accounts.models import Desk, User
from verification.checks.access import RefusedError, require_open
from verification.checks.display.json_result import CheckOut, check_json
from verification.checks.display.results import load_result
from verification.checks.display.terminal import print_result
from verification.checks.edit import claims, images
from verification.checks.forms.box import read_submission
from verification.checks.forms.evidence import ImageTextForm
from verification.checks.forms.fields import first_error
from verification.checks.images.seen_before import seen_before
from verification.checks.intake.claim_files import inputs_in
from verification.checks.intake.submissions import submit
from verification.checks.models import Check, CheckedClaim
from verification.checks.run import queue
from verification.checks.run.page_reader import close_reader, shared_reader
from verification.engine.files import FileError
from verification.engine.text.language import identifier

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
        what.add_argument(
            "--correct",
            type=UUID,
            metavar="ID",
            help="replace the text of a check's image or scan with standard input",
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
        if options["upload"] and (options["file"] or options["confirm"] or options["correct"]):
            raise CommandError(
                "--upload takes no --file, --confirm or --correct.", returncode=BAD_INPUT
            )
        if all(options[name] is None for name in ("input", "file", "upload", "confirm", "correct")):
            raise CommandError("Give INPUT, --file, --upload or --confirm.", returncode=BAD_INPUT)
        worst: int | None
        try:
            if options["confirm"]:
                worst = self.run(lambda: self.confirmed(options["confirm"]))
            elif options["correct"]:
                text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
                worst = self.run(lambda: self.corrected(options["correct"], text))
            elif path := options["upload"]:
                with path.open("rb") as file:
                    worst = self.verify(options["input"] or "", File(file, path.name))
            else:
                inputs = inputs_in(options["file"]) if options["file"] else [options["input"]]
                worst = max(map(self.verify, inputs), default=None)
        except (DatabaseError, OSError, FileError, RefusedError) as error:
            refused = isinstance(
                error, FileError | RefusedError | FileNotFoundError | IsADirectoryError
            )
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
        queue.resume(check, here=True)
        return check

    @transaction.atomic
    def corrected(self, check_id: UUID, text: str) -> Check:
        if not (form := ImageTextForm({"text": text})).is_valid():
            raise RefusedError(first_error(form))
        check = Check.objects.select_for_update().filter(pk=check_id).first()
        if not check or not (row := check.pages.articles().first()):
            raise RefusedError("That check has no text to correct.")
        require_open(check)
        if images.set_text(self.author(), check, row, form.cleaned_data["text"]):
            Check.objects.filter(pk=check.pk).update(revision=F("revision") + 1)
            queue.resume(check, here=True)
        return check

    def run(self, accept: Callable[[], Check]) -> int:
        # These two start while the engine is imported, which `--help` must not wait for.
        for prepare in (shared_reader().warm, identifier):
            threading.Thread(target=prepare, daemon=True).start()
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
        is_exhibit = bool(result.article and result.article.stored.is_exhibit)
        if is_exhibit and (check.needs_confirmation or not result.claims):
            self.stderr.write(f"To correct its text: factcheck verify --correct {check.pk} < FILE")
        if check.needs_confirmation and result.claims:
            why = "may have been misread" if is_exhibit else "may be a draft"
            self.stderr.write(
                f"This text {why}, so nothing of it has left this machine. To put its "
                f"claims to {', '.join(check.providers)}: factcheck verify --confirm {check.pk}"
            )

    def print_json(self, content: dict[str, object]) -> None:
        line = json.dumps(content, ensure_ascii=False)
        # Python's `splitlines` would cut a line at these, and a lone surrogate cannot be printed.
        escaped = line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
        self.stdout.write(escaped.encode(errors="backslashreplace").decode())
        self.stdout.flush()
