"""A desk that searches only its library talks to nobody, also from its libraries' native code."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from platformdirs import user_cache_path

from tests.installation import FACTCHECK, ROOT, Installation

CLAIM = "The Verrow bridge is closed."
SWITCHES = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
# A network namespace that holds nothing, so even a failing test reaches nobody.
ALONE = ["unshare", "--map-root-user", "--net"]
CALLS = "trace=connect,sendto,sendmsg,sendmmsg"
# ONNX Runtime would send its first report nine seconds after it loads.
CHECK_AND_LINGER = f"""
import time
from django.core.management import call_command
call_command("verify", "--json", {CLAIM!r})
time.sleep(11)
"""


@pytest.fixture(autouse=True)
def switches_unset(monkeypatch):
    for name in SWITCHES:
        monkeypatch.delenv(name, raising=False)


def test_telemetry_is_off_before_any_part_of_the_engine_loads():
    script = (
        "import os, sys, verification.engine;"
        "print(*map(os.environ.get, sys.argv[1:]), 'onnxruntime' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, *SWITCHES], cwd=ROOT)
    assert printed.split() == [b"1", b"1", b"False"]


@pytest.mark.slow
def test_a_library_only_check_opens_no_connection(tmp_path, tools, monkeypatch):
    trial = [*ALONE, "strace", "-o", "/dev/null", "true"]
    if not shutil.which("unshare") or subprocess.run(trial, check=False).returncode:
        pytest.skip("it needs strace, unshare, and the right to trace in a new network namespace")
    log, minutes, cache = tmp_path / "calls", tmp_path / "minutes.txt", tmp_path / "cache"
    minutes.write_text(f"Minutes of the roads board\n\nThe board heard the news. {CLAIM}")
    cache.mkdir()
    (cache / "factcheck").symlink_to(user_cache_path("factcheck"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    watch = ["strace", "--follow-forks", "--seccomp-bpf", "-e", CALLS, "-A", "-o", str(log)]
    with Installation(tmp_path / "desk", command=[*ALONE, *watch, *FACTCHECK]) as desk:
        desk.run("library", "add", minutes)
        [claim] = json.loads(desk.shell(CHECK_AND_LINGER))["claims"]
    assert CLAIM in claim["pages"][0]["passages"][0]["text"]
    assert "exited with 0" in log.read_text()
    assert re.findall(r".*AF_INET.*", log.read_text()) == []
    assert [path.name for path in cache.iterdir()] == ["factcheck"]  # and so no device id
