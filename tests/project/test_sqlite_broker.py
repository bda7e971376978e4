from queue import Empty

import pytest
from kombu import Connection
from kombu.transport.sqlalchemy import Channel

from factcheck.sqlite_broker import PeekingChannel


def test_each_message_arrives_once_and_an_empty_queue_is_only_peeked_at(tmp_path, monkeypatch):
    with Connection(f"sqla+sqlite:///{tmp_path}/the%20broker.sqlite3") as connection:
        sender, worker = connection.channel(), PeekingChannel(connection.transport)
        with pytest.raises(Empty):
            worker._get("jobs")
        sender._put("jobs", {"body": "first"})
        assert worker._get("jobs") == {"body": "first"}
        monkeypatch.setattr(Channel, "_get", lambda *_: pytest.fail("it took the write lock"))
        with pytest.raises(Empty):
            worker._get("jobs")
