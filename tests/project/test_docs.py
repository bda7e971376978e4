"""The manual names every setting, command, option and API call that there is."""

import argparse
import re

import pytest
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

from factcheck.api import api
from factcheck.cli import COMMANDS
from tests.installation import ROOT

INTERNAL_COMMANDS = {"run_import", "run_job"}  # a worker starts these as subprocesses
DJANGOS_OPTIONS = set(BaseCommand().create_parser("", "")._option_string_actions)


def doc(name):
    return (ROOT / "docs" / name).read_text()


def usages(name, parser):
    """Each command or subcommand, with its long options."""
    options = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, subparser in action.choices.items():
                yield from usages(f"{name} {word}", subparser)
        elif action.help != argparse.SUPPRESS:
            options += {*action.option_strings[-1:]} - DJANGOS_OPTIONS
    yield name, options


def test_every_setting_is_documented():
    source = (ROOT / "factcheck" / "settings.py").read_text()
    read = set(re.findall(r'\b(?:text|listed|parsed)\("([A-Z_]+)"', source))
    assert read == set(re.findall(r"^\| `FACTCHECK_(\w+)`", doc("deployment.md"), re.MULTILINE))


def test_help_lists_every_command():
    ours = {n for n, app in get_commands().items() if app.startswith(("factcheck", "verification"))}
    assert ours - INTERNAL_COMMANDS == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented_with_its_options(command):
    parser = load_command_class(get_commands()[command], command).create_parser("", command)
    for usage, options in usages(command, parser):
        lines = [line for line in doc("api.md").splitlines() if f"`factcheck {usage}" in line]
        assert lines, usage
        assert not [option for option in options if option not in " ".join(lines)], usage


def test_every_api_call_is_documented():
    def outline(call):
        return re.sub(r"\{\w+\}", "{}", call)

    paths = api.get_openapi_schema()["paths"]
    served = {outline(f"{method.upper()} {path}") for path in paths for method in paths[path]}
    assert served == set(map(outline, re.findall(r"\| `([A-Z]+ /api/[^`?]+)", doc("api.md"))))
