"""The Celery app. Each Django app keeps its task in `worker.py`, which the worker imports."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")

app = Celery("factcheck")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # otherwise only the thread that imported this module would find it
