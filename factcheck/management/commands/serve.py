import signal
import threading
from contextlib import suppress
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from factcheck.worker_process import forget_dead_workers, supervise
from verification.accounts.first_run import first_run_path, needs_first_admin

WEB_THREADS = 8
LARGEST_UPLOAD = 2 << 30  # what a library import may be


class Command(BaseCommand):
    help = "Run the web server and a worker, until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets colleagues connect")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        from factcheck.wsgi import application

        if not 0 <= port < 1 << 16:  # the resolver would wrap it round
            raise CommandError("A port is a number below 65536.", returncode=2)
        if not settings.PUBLIC_URL and host not in settings.ALLOWED_HOSTS:
            settings.ALLOWED_HOSTS = ["*"]  # colleagues reach it by names that we cannot know
        try:
            server = waitress.create_server(
                application,
                host=host,
                port=port,
                threads=WEB_THREADS,
                ident=None,
                asyncore_use_poll=True,
                max_request_body_size=LARGEST_UPLOAD,
                connection_limit=500,
                clear_untrusted_proxy_headers=False,
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Give another --port or --host."
            ) from error
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # nohup
                signal.signal(stop, signal.default_int_handler)
        forget_dead_workers()
        threading.Thread(target=server.run, daemon=True).start()

        shown_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
        address = settings.PUBLIC_URL or f"http://{shown_host}:{port or server.effective_port}"
        self._say(f"Factcheck Desk is at {address}/ and keeps its data in {settings.HOME}")
        if needs_first_admin():
            self._say(f"Create the first admin (this link works once): {address}{first_run_path()}")
        with suppress(KeyboardInterrupt):
            supervise(on_ready=lambda: self._say("Ready to run checks. Ctrl-C stops everything."))
            raise CommandError("The worker cannot start, for the reason above.")

    def _say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()
