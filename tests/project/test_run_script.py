"""`./run` picks a Python and an ONNX Runtime that have wheels. The tools it calls are stand-ins."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.installation import ROOT

# A Python of any version, whose pip installs nothing.
PYTHON = """#!/bin/sh
case "$1 $2" in
-c*) exec {real} -S -c "import sys; sys.version_info = (3, {minor}); $2" ;;
"-m venv") mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
esac
"""


def run_on(tmp_path, system, machine, macos, minor):
    tools = {
        "uname": f'#!/bin/sh\n[ "$1" = -s ] && echo {system} || echo {machine}',
        "sw_vers": f"#!/bin/sh\necho {macos}",
        "python3": PYTHON.format(real=sys.executable, minor=minor),
        **{f"python3.{n}": "#!/bin/sh\nexit 127" for n in range(11, 15)},
    }
    for name, script in tools.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    for name in ("run", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}
    return subprocess.run([tmp_path / "run"], env=path, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("machine", "is_older"),
    [
        (("Linux", "x86_64", "", 14), False),
        (("Darwin", "arm64", "15.1", 14), False),
        (("Darwin", "arm64", "13.6", 13), True),
        (("Darwin", "x86_64", "15.1", 12), True),
    ],
)
def test_an_older_mac_gets_the_last_runtime_that_was_built_for_it(tmp_path, machine, is_older):
    assert run_on(tmp_path, *machine).returncode == 0
    pins = (tmp_path / ".venv/requirements.txt").read_text().splitlines()
    changed = set(pins) - set((ROOT / "requirements.txt").read_text().splitlines())
    assert changed == ({"onnxruntime==1.23.2"} if is_older else set())


@pytest.mark.parametrize(
    ("machine", "needed"),
    [
        (("Linux", "x86_64", "", 15), "Python 3.11 to 3.14"),
        (("Darwin", "x86_64", "14.0", 14), "Python 3.11 to 3.13"),
        (("Darwin", "arm64", "12.7", 12), "macOS 13 or later"),
    ],
)
def test_an_unsupported_machine_is_told_what_it_needs(tmp_path, machine, needed):
    ended = run_on(tmp_path, *machine)
    assert (ended.returncode, needed in ended.stderr) == (1, True)
