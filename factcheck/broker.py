"""The worker's care of the broker."""

import sqlite3
from contextlib import closing
from urllib.parse import unquote

from django.conf import settings

from factcheck.celery import app

SQLITE = "sqla+sqlite:///"
POLLING_SECONDS = 0.02


def poll_quickly() -> None:
    if settings.CELERY_BROKER_URL.startswith(SQLITE):
        from kombu.transport.sqlalchemy import Transport

        from factcheck.sqlite_broker import PeekingChannel

        Transport.Channel = PeekingChannel
        # As a transport option it would reach SQLAlchemy's create_engine, which refuses it.
        Transport.polling_interval = POLLING_SECONDS
        _execute("PRAGMA journal_mode=WAL")


def reach_broker() -> None:
    """Raise unless the broker answers."""
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


def prune_delivered() -> None:
    """Kombu's SQLite transport hides a delivered message, and never deletes it."""
    if settings.CELERY_BROKER_URL.startswith(SQLITE):
        _execute("DELETE FROM kombu_message WHERE NOT visible")


def _execute(statement: str) -> None:
    path = unquote(settings.CELERY_BROKER_URL.removeprefix(SQLITE))
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as broker:
        broker.execute(statement)
