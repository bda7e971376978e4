from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction
from hypothesis import given
from hypothesis import strategies as st

from verification.audit import snapshots
from verification.audit.head_file import published_head
from verification.audit.models import TrailEntry
from verification.audit.trail import record


def test_words_are_kept_out_of_the_entry(journalist):
    record("check.submitted", actor=journalist, facts={"n": 1}, payload={"claim": "Ζήτω"})
    entry = TrailEntry.objects.get()
    assert "Ζήτω" not in entry.text
    assert (entry.facts, entry.details) == ({"n": 1}, {"claim": "Ζήτω"})


@given(st.text(st.characters(exclude_categories=()), max_size=1).map(lambda odd: f"a{odd}\0\\"))
def test_any_text_survives_in_a_payload(db, text):
    entry = record("note.added", actor=None, payload={"note": text})
    assert TrailEntry.objects.get(pk=entry.pk).details == {"note": text}


def test_a_change_that_is_rolled_back_leaves_no_gap(db):
    with transaction.atomic():
        record("first", actor=None)
        transaction.set_rollback(True)
    assert record("second", actor=None).number == 1


@pytest.mark.parametrize("sql", ["UPDATE audit_entry SET action = 'x'", "DELETE FROM audit_entry"])
def test_the_database_refuses_changes(db, sql):
    record("first", actor=None)
    with pytest.raises(IntegrityError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(sql)


def test_writers_at_once_make_one_gapless_chain(transactional_db):
    def write(_):
        for _ in range(5):
            record("step", actor=None)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    entries = list(TrailEntry.objects.all())
    assert [entry.number for entry in entries] == list(range(1, 21))
    assert [e.content["previous"] for e in entries[1:]] == [e.signature for e in entries[:-1]]
    assert published_head()[0] == 20


@given(st.binary())
def test_a_snapshot_comes_back_as_it_was_served(db, body):
    assert snapshots.load(snapshots.keep(body)) == body
