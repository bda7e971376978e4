"""The manual names every setting, command, option and API call, and only files that exist."""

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
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
ENGINE = ROOT / "verification" / "engine"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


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
    for module in ENGINE.rglob("*.py"):  # the engine cannot import the settings
        read |= set(re.findall(r'"FACTCHECK_([A-Z_]+)"', module.read_text()))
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


@each_page
def test_the_code_that_a_page_names_exists(page):
    text = page.read_text()
    paths = re.findall(r"(?<![\w/$.-])\.?(?:\w+/)+[\w.]+\.(?:py|toml|html|css|js)\b", text)
    if page.name != "data.md":  # its folders are those of the public data
        paths += re.findall(r"`((?:\w+/)+)`", text)
    modules = re.findall(r"python -m ((?:benchmarks|training)\.\w+)", text)
    for name in (module.replace(".", "/") for module in modules):
        paths.append(f"{name}/__main__.py" if (ROOT / name).is_dir() else f"{name}.py")
    starts = ROOT, ROOT / "verification"
    assert [path for path in paths if not any((start / path).exists() for start in starts)] == []


@each_page
def test_a_pages_links_lead_to_a_file_and_a_heading(page):
    def anchors(file):
        headings = re.findall(r"^#+ (.+)", file.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+\]\(docs/(\w+\.md)\)", (ROOT / "README.md").read_text(), re.M)
    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))
