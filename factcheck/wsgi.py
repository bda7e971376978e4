"""The entry point for gunicorn: `gunicorn factcheck.wsgi`."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

from factcheck.preparing import prepare

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")

application = get_wsgi_application()
prepare()
connection.close()  # a server that forks must not share it
