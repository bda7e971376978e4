"""The one page reader of this process, which owns its extraction processes."""

import threading

from django.conf import settings

from verification.accounts.models import Desk
from verification.engine.retrieval.reader import Reader

_readers: dict[tuple[str, ...], Reader] = {}
_lock = threading.Lock()


def shared_reader() -> Reader:
    # An admin may change the contact address, while running checks still use the old reader.
    contact = Desk.current().contact
    key = (contact, *settings.ALLOW_NETWORKS)
    with _lock:
        if key not in _readers:
            _readers[key] = Reader(settings.ALLOW_NETWORKS, contact)
        return _readers[key]


def close_reader() -> None:
    with _lock:
        while _readers:
            _readers.popitem()[1].close()
