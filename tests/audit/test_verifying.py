"""Every way of tampering that needs no key, done directly in the database or the storage."""

import io
import uuid

import pytest
import zstandard
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection

from verification.audit import head_file, snapshots
from verification.audit.erasure import erase
from verification.audit.integrity import verify_trail
from verification.audit.models import Head, TrailEntry
from verification.audit.trail import record

PAGE = b"<p>An invented page.</p>"
PAGE_FILE = snapshots.file_name(snapshots.digest_of(PAGE))


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture(autouse=True)
def trail(journalist, committed):
    """Five entries, whose triggers a tamperer has already dropped."""
    with committed():
        facts = {"snapshots": [snapshots.keep(PAGE)], "label": "refuted"}
        for number in range(5):
            record(
                "check.step",
                actor=journalist,
                check_id=uuid.uuid4(),
                facts=facts,
                payload={"claim": f"claim {number}"},
            )
    table = " ON audit_entry" if connection.vendor == "postgresql" else ""
    sql(*(f"DROP TRIGGER audit_entry_no_{verb}{table}" for verb in ("update", "delete")))


def sql(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def remove(condition):
    sql(
        f"DELETE FROM audit_payload WHERE entry_id {condition}",
        f"DELETE FROM audit_entry WHERE number {condition}",
    )


def faults():
    return "\n".join(verify_trail().faults)


def test_an_untouched_trail_is_whole():
    output = io.StringIO()
    call_command(
        "audit", "verify", "--expect", TrailEntry.objects.get(pk=3).signature, stdout=output
    )
    assert "5 entries and 1 snapshots" in output.getvalue()


def test_the_command_fails_and_says_what_is_wrong():
    remove("= 2")
    output = io.StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("audit", "verify", stdout=output)
    assert (failure.value.returncode, output.getvalue()) == (1, "Entry 2 has been removed.\n")


def test_a_rollback_shows_against_a_noted_signature():
    with pytest.raises(CommandError):
        call_command("audit", "verify", "--expect", "0" * 64)


@pytest.mark.parametrize("number", [1, 3, 5])
@pytest.mark.parametrize(
    "change",
    [
        "text = replace(text, 'refuted', 'supported')",
        "text = text || ' '",
        "text = 'not JSON'",
        "signature = 'é'",
        "action = 'check.other'",
        "actor_id = NULL",
        "check_id = NULL",
        "at = '2020-01-01 00:00:00'",
    ],
)
def test_an_edited_entry(change, number):
    sql(f"UPDATE audit_entry SET {change} WHERE number = {number}")
    assert f"Entry {number} has been altered" in faults()


@pytest.mark.parametrize("change", ["at = 'x'", "at = 7", "check_id = 'x'", "text = x'ff'"])
def test_a_value_of_the_wrong_type(change):
    if connection.vendor == "sqlite":  # PostgreSQL refuses these itself
        sql(f"UPDATE audit_entry SET {change} WHERE number = 3")
        assert faults() == "Entry 3 has been altered or moved."


@pytest.mark.parametrize(
    ("condition", "fault"),
    [("= 1", "Entry 1 has been removed"), ("IN (2, 3)", "2 to 3"), ("> 3", "cut"), ("> 0", "cut")],
)
def test_removed_entries(condition, fault):
    remove(condition)
    assert fault in faults()


def test_swapped_entries():
    second, third = TrailEntry.objects.filter(pk__in=[2, 3]).values()
    TrailEntry.objects.filter(pk=2).update(**third | {"number": 2})
    TrailEntry.objects.filter(pk=3).update(**second | {"number": 3})
    assert faults() == "Entry 2 has been altered or moved.\nEntry 3 has been altered or moved."


def test_a_copied_entry_added_at_the_end():
    TrailEntry.objects.create(**TrailEntry.objects.values().last() | {"number": 6})
    assert "Entry 6 has been altered" in faults()


def cut_the_tail_and_mend_the_head():
    remove("> 3")
    Head.objects.update(number=3, signature=TrailEntry.objects.last().signature)


def test_a_cut_off_tail_with_both_heads_mended():
    cut_the_tail_and_mend_the_head()
    default_storage.delete(f"{head_file.FOLDER}/5")
    default_storage.save(f"{head_file.FOLDER}/3", ContentFile(TrailEntry.objects.last().signature))
    assert "does not match entry 3" in faults()


def test_a_cut_off_tail_with_both_heads_deleted():
    remove("> 3")
    Head.objects.all().delete()
    default_storage.delete(f"{head_file.FOLDER}/5")
    assert "is missing" in faults()


def test_new_entries_do_not_grow_over_a_cut(committed):
    cut_the_tail_and_mend_the_head()
    with committed():
        for _ in range(5):
            record("check.step", actor=None)
    assert faults() == "Entries 4 to 5 have been removed."


def test_an_earlier_copy_of_the_database_put_back(committed):
    earlier = Head.objects.values().get()
    with committed():
        record("check.step", actor=None)
    remove("> 5")
    Head.objects.update(**earlier)
    assert "cut off" in faults()
    with committed():
        record("check.step", actor=None)
    assert faults() == "Entry 6 has been removed."


def test_an_edited_or_removed_payload():
    sql("UPDATE audit_payload SET text = '{}' WHERE entry_id = 2")
    sql("DELETE FROM audit_payload WHERE entry_id = 4")
    assert "payload of entry 2 has been altered" in faults()
    assert "payload of entry 4 is gone" in faults()


@pytest.mark.parametrize(
    "content",
    [b"", b"garbage", zstandard.compress(b"another page"), zstandard.compress(PAGE) + b"more"],
)
def test_an_altered_snapshot(content):
    default_storage.save(PAGE_FILE, ContentFile(content))
    assert "has been altered" in faults()


def test_a_snapshot_removed_and_marked_as_erased():
    default_storage.delete(PAGE_FILE)
    sql(f"INSERT INTO audit_erasedsnapshot VALUES ('{snapshots.digest_of(PAGE)}')")
    assert "of entry 1 is missing" in faults()


def test_a_recorded_erasure_leaves_the_trail_whole(admin, committed):
    with committed():
        erase(actor=admin, reason="court order", snapshots=[snapshots.digest_of(PAGE)], entries=[2])
    assert (faults(), TrailEntry.objects.get(pk=2).details) == ("", None)
    assert snapshots.load(snapshots.keep(PAGE)) is None
