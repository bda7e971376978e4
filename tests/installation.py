"""The product as an operator runs it: real processes, on a data folder of their own."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psycopg

ROOT = Path(__file__).parent.parent
POSTGRESQL_URL = os.environ.get("FACTCHECK_TEST_DATABASE_URL", "")
FACTCHECK = [sys.executable, str(ROOT / "manage.py")]
ENTRIES = """
from verification.audit.models import TrailEntry
for entry in TrailEntry.objects.all(): print(entry.check_id, entry.action)
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, pause=0.2):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"not within {seconds} s"
        time.sleep(pause)
    return outcome


class Installation:
    """On SQLite, or with `on_services` on a new PostgreSQL database and a Redis of its own."""

    def __init__(self, folder, web=None, *, on_services=False, command=FACTCHECK, **settings):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.home = self.folder / "home"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes, self._database = [], None
        self.settings = {"HOME": self.home, "PROVIDERS": "library"}
        if web:
            self.settings["PROVIDERS"] = "library,searxng"
            self.settings["SEARXNG_URL"] = web.searxng_url
            self.settings["ALLOW_NETWORKS"] = "127.0.0.0/8"
        if on_services:
            self._use_services()
        self.settings |= settings

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in reversed(self.processes):
            if process.poll() is None:  # once it has ended, its id may be another's
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if self._database:
            with psycopg.connect(POSTGRESQL_URL, autocommit=True) as server:
                server.execute(f"DROP DATABASE {self._database} WITH (FORCE)")
        print(self.output)  # pytest shows it when a test fails

    def run(self, *arguments, stdin="", check=True, **settings):
        """Run `factcheck ARGUMENTS` to its end."""
        finished = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            timeout=600,
            cwd=self.folder,
            env=self._environment(settings),
        )
        assert not (check and finished.returncode), finished.stdout + finished.stderr
        return finished

    def start(self, *arguments, command=None, **settings):
        """Start `factcheck ARGUMENTS` in a process group of its own, as a terminal would."""
        with (self.folder / "output").open("a") as output:
            process = subprocess.Popen(
                [*(command or self.command), *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                env=self._environment(settings),
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def serve(self):
        """Start `factcheck serve`, and wait until checks can run."""
        process = self.start("serve", "--port", self.port)
        wait_for(lambda: process.poll() is not None or self.is_healthy(), seconds=600)
        assert process.poll() is None, self.output
        return process

    def start_gunicorn(self):
        """Start the production web server, with no worker."""
        options = ["--threads", 8, "--no-control-socket", "--bind", f"127.0.0.1:{self.port}"]
        self.start("factcheck.wsgi", *options, command=[sys.executable, "-m", "gunicorn"])
        wait_for(self.answers)

    def start_redis(self):
        options = ["--bind", "127.0.0.1", "--port", self._redis_port, "--save", ""]
        self.redis = self.start(*options, "--loglevel", "warning", command=["redis-server"])

    @contextmanager
    def database_down(self):
        with psycopg.connect(POSTGRESQL_URL, autocommit=True) as server:
            server.execute(f"ALTER DATABASE {self._database} ALLOW_CONNECTIONS false")
            server.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                [self._database],
            )
            yield
            server.execute(f"ALTER DATABASE {self._database} ALLOW_CONNECTIONS true")

    def add_users(self, password, **roles):
        """`add_users(PASSWORD, ana="editor")`"""
        self.run("audit", "verify")  # any command of ours prepares the data folder
        script = f"for n, r in {roles!r}.items(): User.objects.create_user(n, {password!r}, r)"
        self.shell(f"from verification.accounts.models import User\n{script}")

    def shell(self, script):
        """What a Python script prints when it is run against this desk's data."""
        return self.run("shell", "--verbosity", 0, "--command", script).stdout

    def entries(self):
        """The check id and the action of each entry in the trail."""
        return [line.split() for line in self.shell(ENTRIES).splitlines()]

    def token(self, name="script", role="journalist"):
        return self.run("user", "add", name, "--role", role, "--token").stdout.strip()

    def request(self, path, token=None, body=None):
        """The status and the text of a GET, or of a POST of `body` as JSON."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = Request(self.url + path, body and json.dumps(body).encode(), headers)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=90) as response:
                return response.status, response.read().decode(errors="replace")
        except HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def answers(self):
        """The status of /healthz, or None while nothing listens."""
        with suppress(OSError):
            return self.request("/healthz")[0]

    def is_healthy(self):
        return self.answers() == 200

    @property
    def output(self):
        output = self.folder / "output"
        return output.read_text() if output.exists() else ""

    @property
    def first_run_link(self):
        return re.search(r"http\S+/first-run/\S+", self.output)[0]

    def _use_services(self):
        self._database = f"desk_{uuid.uuid4().hex}"
        with psycopg.connect(POSTGRESQL_URL, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {self._database}")
        self._redis_port = free_port()
        self.settings["DATABASE_URL"] = f"{POSTGRESQL_URL.rpartition('/')[0]}/{self._database}"
        self.settings["BROKER_URL"] = f"redis://127.0.0.1:{self._redis_port}/0"
        self.start_redis()

    def _environment(self, settings):
        ours = ("FACTCHECK_", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        chosen = self.settings | settings
        return inherited | {f"FACTCHECK_{name}": str(value) for name, value in chosen.items()}
