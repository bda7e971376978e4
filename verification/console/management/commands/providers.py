import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.core.management import CommandError

from verification.accounts.models import PROVIDER_NAMES, Desk
from verification.console.provider_setup import WORKED, ProvidersForm, try_provider
from verification.console.terminal import ModelCommand


class Command(ModelCommand):
    help = "Print the providers in use, change them, or test them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--use", nargs="+", choices=PROVIDER_NAMES, help="use exactly these")
        parser.add_argument("--searxng-url", metavar="URL")
        # Never as an argument, which other users of the machine can see.
        parser.add_argument("--google-key", action="store_true", help="read one from the input")
        parser.add_argument("--forget-key", action="store_true", help="remove the Google key")
        parser.add_argument("--test", action="store_true", help="exit 1 if any of them fails")

    def handle(self, *args: Any, **options: Any) -> None:
        changes = {"providers": options["use"], "searxng_url": options["searxng_url"]}
        changes["forget_key"] = options["forget_key"] or None
        if options["google_key"]:
            changes["google_key"] = getpass("Key: ") if sys.stdin.isatty() else sys.stdin.readline()
        if changes := {name: value for name, value in changes.items() if value is not None}:
            _change(changes)
        failed = []
        for name in Desk.current().provider_names:
            trial = try_provider(name) if options["test"] else None
            self.stdout.write(f"{name}: {trial.status}. {trial.detail}".strip() if trial else name)
            failed += [name] if trial and trial.status not in WORKED else []
        if failed:
            raise CommandError(f"These did not work: {', '.join(failed)}.")


def _change(changes: dict[str, Any]) -> None:
    form = ProvidersForm(dict(ProvidersForm().initial) | changes)
    for name, field in form.fields.items():
        if field.disabled and name in changes:
            raise CommandError(f"{field.label}: {field.help_text}")
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise CommandError(" ".join(faults))
    form.save(None)
