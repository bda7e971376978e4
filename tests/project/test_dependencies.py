"""What is installed here by hand must not hide what a user's install would lack."""

import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.installation import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]


def pins(name):
    lines = map(Requirement, (ROOT / name).read_text().splitlines())
    return {pin.name: next(iter(pin.specifier)).version for pin in lines}


def test_every_imported_package_is_declared():
    ours = ("factcheck", "verification")
    graph = grimp.build_graph(*ours, include_external_packages=True, cache_dir=None)
    imported = {name.partition(".")[0] for name in graph.modules} - {
        *ours,
        *sys.stdlib_module_names,
    }
    declared = {requirement.name for requirement in DECLARED}
    providers = packages_distributions()
    assert not [
        module
        for module in imported
        if declared.isdisjoint(map(canonicalize_name, providers.get(module, ())))
    ]


def test_the_pins_follow_the_declared_list():
    product, test = pins("requirements.txt"), pins("requirements-test.txt")
    assert all(product[requirement.name] in requirement.specifier for requirement in DECLARED)
    assert product.items() <= test.items()
    assert set(PROJECT["optional-dependencies"]["test"]) <= set(test)


def test_no_range_takes_a_release_that_may_break_with_the_tested_one():
    unbounded = [r.name for r in DECLARED if not any(s.operator == "<" for s in r.specifier)]
    assert unbounded == ["certifi"]  # it holds no code to speak of, and the newest is the best
