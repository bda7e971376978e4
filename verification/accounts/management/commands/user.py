import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from verification.accounts.changes import grant_token, save_password, save_user
from verification.accounts.models import Role, User


class Command(BaseCommand):
    help = "Add a user, or set a password. A password is asked for, or read from standard input."
    requires_system_checks = ["settings"]

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="add a user")
        add.add_argument("name")
        add.add_argument("--role", choices=Role.values, type=str.lower, default=Role.JOURNALIST)
        add.add_argument(
            "--token", action="store_true", help="print a new API token, and ask for no password"
        )
        password = actions.add_parser("password", help="set a password, and lift a lock-out")
        password.add_argument("name")

    def handle(self, *, action: str, name: str, **options: Any) -> None:
        name = User.normalize_username(name)
        user = User.objects.filter(username=name).first()
        try:
            if action == "add":
                self._add(user, name, options["role"], options["token"])
            elif user:
                _ask_for_password(user)
                save_password(user, actor=None)
            else:
                raise CommandError(f"There is no user {name}. `factcheck user add` makes one.")
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error

    def _add(self, user: User | None, name: str, role: str, with_token: bool) -> None:
        if user is None:
            user = User(username=name, role=role)
            user.set_unusable_password()
            user.full_clean()
            if not with_token:
                _ask_for_password(user)
            save_user(user, actor=None)
        elif not (with_token and user.role == role and user.is_active):
            raise CommandError(f"{name} exists, as {user.role}. An admin changes users on People.")
        if with_token:
            self.stdout.write(grant_token(user, "command line", actor=None))


def _ask_for_password(user: User) -> None:
    if sys.stdin.isatty():
        password = getpass()
        if getpass("The same again: ") != password:
            raise CommandError("The two passwords differ.")
    elif not (password := sys.stdin.readline().rstrip("\r\n")):
        raise CommandError("Give a password on standard input, or --token for the API alone.")
    validate_password(password, user)
    user.set_password(password)
