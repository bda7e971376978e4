"""The entry point for a web server: `gunicorn factcheck.wsgi`."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")
_django = get_wsgi_application()

from factcheck.database_setup import prepare  # noqa: E402  (it needs the apps loaded)

prepare()
connection.close()  # a server that forks must not share it


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.SECURE_SSL_REDIRECT:
        # The proxy ends TLS. One that omits X-Forwarded-Proto would be redirected for ever.
        environ["wsgi.url_scheme"] = "https"
    return _django(environ, start_response)
