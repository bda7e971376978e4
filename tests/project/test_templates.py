"""import-linter cannot see what a template includes, so this holds templates to the same order."""

import re
from configparser import ConfigParser

from tests.installation import ROOT

USES = re.compile(r'{% (?:include|extends) "(\w+)/|{% load ([\w ]+) %}')


def test_a_template_uses_no_app_above_its_own():
    contracts = ConfigParser()
    contracts.read(ROOT / ".importlinter")
    layers = re.findall(r"verification\.(\w+)", contracts["importlinter:contract:apps"]["layers"])
    upward = [
        (path.name, used)
        for height, app in enumerate(layers)
        for path in (ROOT / "templates" / app).rglob("*.html")
        for found in USES.findall(path.read_text())
        for used in " ".join(found).split()
        if used in layers[:height]
    ]
    assert "checks" in layers
    assert upward == []
