import io
import json
import zipfile
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from verification.audit.models import TrailEntry
from verification.library.models import Entry, Fingerprint

REVIEW = {
    "@type": "ClaimReview",
    "claimReviewed": "The Velmora bridge cost nine million",
    "url": "https://checks.example/bridge",
    "datePublished": "2024-03-05T10:00:00Z",
    "author": {"@type": "Organization", "name": "Velmora Checks"},
    "reviewRating": {"alternateName": "Mostly FALSE"},
    "itemReviewed": {"author": [{"name": "The mayor"}]},
}
FEED = {"dataFeedElement": [{"item": [REVIEW]}]}
PAGE = "<html><head><title>Harbour report</title>{head}</head><body><article>{body}</article>"
PARAGRAPH = "<p>The harbour of Velmora handled {} ships in that year, the port's report says.</p>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("one.jsonld", json.dumps(REVIEW, indent=1)),
        ("list.json", json.dumps([REVIEW])),
        ("lines.jsonl", [REVIEW]),
        ("graph.json", json.dumps({"@graph": [REVIEW]})),
        ("feed.json", json.dumps(FEED)),
        ("page.html", f'<script type="application/ld+json">{json.dumps(REVIEW)}</script><p>x'),
        (
            "table.csv",
            "Claim;Verdict;Link;Date;Publisher;Speaker\nThe Velmora bridge cost nine million;"
            "Mostly FALSE;checks.example.org/bridge;5 March 2024;Velmora Checks;The mayor",
        ),
    ],
    ids=lambda value: value if len(value) < 15 and isinstance(value, str) else "",
)
def test_every_format_gives_the_same_fact_check(add, name, content):
    assert add(name, content).status == "done"
    entry = Fingerprint.objects.get().entry
    assert (entry.kind, entry.text) == ("factcheck", REVIEW["claimReviewed"])
    assert (entry.rating, entry.published) == ("Mostly FALSE", date(2024, 3, 5))
    assert (entry.publisher, entry.claimant) == ("Velmora Checks", "The mayor")
    assert entry.url.endswith("/bridge")


def test_the_feeds_null_members_cost_only_themselves(add):
    odd = {**REVIEW, "url": None, "author": "A name", "reviewRating": None, "itemReviewed": None}
    items = [{"@type": "DataFeedItem", "item": None}, {"item": [None, odd, REVIEW]}]
    job = add("feed.json", json.dumps({"dataFeedElement": items}))
    assert (job.added, job.rejected) == (2, 1)


def test_importing_twice_adds_nothing_but_takes_a_corrected_rating(add):
    add("a.jsonl", [REVIEW])
    counts = add("b.jsonl", [REVIEW, REVIEW]).counts
    assert counts == {"added": 0, "updated": 0, "known": 2, "rejected": 0}
    assert add("c.jsonl", [{**REVIEW, "reviewRating": {"alternateName": "True"}}]).updated == 1
    assert Entry.objects.get().rating == "True"


def test_a_fact_check_without_a_claim_does_not_become_a_document(add):
    job = add("a.csv", "claim,text\n,A debunk that quotes the rumour\nA rumour,Its debunk")
    assert [(fault.line, str(fault)) for fault in job.faults.all()] == [
        (2, "This fact-check has no claim.")
    ]
    assert Entry.objects.get().kind == "factcheck"


def test_a_later_row_settles_the_order_of_day_and_month(add):
    add("a.csv", "claim,date\nFirst,01/02/2024\nSecond,25/02/2024")
    assert Entry.objects.get(text="First").published == date(2024, 2, 1)


def test_an_unclear_date_is_kept_as_written_and_reported(add):
    job = add("a.csv", "claim,date\nFirst,01/02/2024")
    entry = Entry.objects.get()
    assert (entry.published, entry.date_as_written) == (None, "01/02/2024")
    assert job.faults.get().kept


def test_only_web_addresses_become_links(add):
    add("a.jsonl", [{"claim": "A rumour", "url": "javascript://x/%0aalert(1)"}])
    assert Entry.objects.get().url == ""


def test_an_archive_of_documents(add):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        body = "".join(map(PARAGRAPH.format, range(400, 408)))
        archive.writestr("folder/report.html", PAGE.format(head="", body=body))
        archive.writestr("folder/Σημείωμα.txt", "Το λιμάνι άνοιξε το 1921.".encode("utf-16"))
        archive.writestr("folder/.DS_Store", "hidden")
        archive.writestr("folder/photo.jpg", b"\xff\xd8\xff")
        archive.writestr("folder/broken.pdf", b"%PDF-1.4 nothing")
    job = add("all.zip", buffer.getvalue())
    assert dict(Entry.objects.values_list("title", "language")) == {
        "Harbour report": "en",
        "Σημείωμα": "el",
    }
    assert [fault.file.rpartition("/")[2] for fault in job.faults.order_by("pk")] == [
        "photo.jpg",
        "broken.pdf",
    ]


@pytest.mark.parametrize("names", [[], ["folder/", "__MACOSX/x"]])
def test_an_empty_archive_says_so(add, names):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "")
    job = add("all.zip", buffer.getvalue())
    assert (job.status, str(job.faults.get())) == ("failed", "This archive has no files in it.")


def test_a_report_gives_causes_in_words(add):
    said = str(add("broken.pdf", b"%PDF-1.4 nothing").faults.get())
    assert "Its text could not be extracted." in said


def test_the_command_imports_a_folder_and_reports(db, tmp_path, capsys):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "a.jsonl").write_text('{"text": "The harbour opened."}\n{"title": "x"}')
    call_command("library", "add", str(tmp_path))
    said = capsys.readouterr()
    assert said.out == "1 added, 0 updated, 0 already there, 1 rejected\n"
    assert "a.jsonl, line 2: Rejected" in said.err
    assert TrailEntry.objects.get(action="library.import_ended").facts["added"] == 1


@pytest.mark.parametrize("name", ["missing.csv", "empty.csv"])
def test_the_command_fails_when_nothing_could_be_read(db, tmp_path, name):
    (tmp_path / "empty.csv").touch()
    with pytest.raises(CommandError):
        call_command("library", "add", str(tmp_path / name))
