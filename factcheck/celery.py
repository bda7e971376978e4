"""The Celery app. Each Django app keeps its task in `worker.py`, which the worker imports."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")

# Celery puts the current folder first on the path, where a stray file would be taken for a module.
_path = sys.path.copy()
app = Celery("factcheck")
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # otherwise only the thread that imported this module would find it
