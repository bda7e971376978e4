"""Kombu's channel for SQLite, made cheap to ask many times a second."""

import sqlite3
from contextlib import suppress
from functools import cached_property
from queue import Empty
from typing import Any

from kombu.transport.sqlalchemy import Channel


class PeekingChannel(Channel):
    """Kombu takes the write lock and builds two queries only to find that the queue is empty."""

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        with suppress(sqlite3.Error):  # Kombu's own query meets it too, and recovers
            if not self._peek.execute("SELECT 1 FROM kombu_message WHERE visible").fetchall():
                raise Empty
        return super()._get(queue)

    @cached_property
    def _peek(self) -> sqlite3.Connection:
        path = self.session.get_bind().engine.url.database
        return sqlite3.connect(str(path), check_same_thread=False)
