import io
import zlib
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from factcheck.backups import desk_models
from tests.checks import stand_ins
from tests.checks.test_articles import DRAFT, PROSE
from verification.audit import snapshots
from verification.audit.models import TrailEntry
from verification.checks.edit import additions
from verification.checks.edit.claims import edit_claims
from verification.checks.models import CheckedClaim, StoredPage
from verification.checks.run.replay import replay
from verification.checks.run.runner import run_check
from verification.checks.store import stage_rows
from verification.checks.store.page_marks import hashes_in, sketch_of
from verification.checks.store.scrubbing import change_answers
from verification.checks.store.spare_snapshots import remove_spare
from verification.engine.evidence.findings import Mismatch
from verification.engine.retrieval.results import Article, Hit
from verification.flags.submissions import submit as paste
from verification.library.entries import new_document, store
from verification.library.models import Entry as LibraryEntry
from verification.library.models import Fingerprint

SLUG = "https://courier.example/mayor-is-a-smuggler"
LIBEL = (
    "It is false that the bridge is closed, for the mayor drives her contraband across it every "
    "night in a municipal van, according to three people who work at the harbour."
)
WEATHER = " ".join(
    f"On day {day} of the month it rained in district {day * 7}." for day in range(9)
)
CHRONICLE = " ".join(f"In {year} the town had {year * 3} voters." for year in range(1700, 1900))


def everything_stored():
    def unpacked(value):
        is_packed = isinstance(value, bytes | memoryview) and value
        return zlib.decompress(value).decode() if is_packed else str(value)

    models = [model for model in desk_models() if model is not Fingerprint]
    rows = (row for model in models for row in model._base_manager.values())
    figures = ("sketch", "residue")  # which hold no text
    values = (value for row in rows for name, value in row.items() if name not in figures)
    files = (
        snapshots.load(digest).decode(errors="replace") for digest in snapshots.stored_digests()
    )
    return " ".join([*map(unpacked, values), *files]).lower()


def found(url, text, title="The mayor’s boat"):
    return Hit(url, title, text[:30], None, Article(text, title))


def test_a_page_is_erased_from_every_check_and_stays_erased(browser, checked, erase):
    first, second = checked(), checked()
    assert "buses cross" in everything_stored()
    erase(first.pages.get(search_rank=2))
    checked()
    for words in ("buses cross", "it is false", "report by courier"):
        assert words not in everything_stored()
    assert "An admin has erased this text." in browser.get(second.get_absolute_url()).text


def test_a_note_is_erased(checked, erase, journalist, work):
    check = checked()
    additions.add_note(
        journalist, check.pk, check.claims.get().pk, "Engineer", stand_ins.CONFIRMATION
    )
    work()
    erase(check.pages.get(added="note"))
    assert "i confirm" not in everything_stored()
    assert "engineer" not in everything_stored()


def test_a_pasted_article_is_erased_with_its_claims(browser, checked, erase):
    check = checked(DRAFT, providers=["library"], claimant="Ostrander")
    erase(check.pages.articles().get())
    assert "ostrander" not in everything_stored()
    assert not any(line.lower() in everything_stored() for line in DRAFT.splitlines())
    assert browser.get(check.get_absolute_url()).status_code == 200


def test_only_an_admin_erases(checked, client_of, editor):
    check = checked()
    url = f"{check.get_absolute_url()}pages/{check.pages.first().pk}/erase/"
    assert client_of(editor).post(url, {"reason": "Order"}).status_code == 403


def test_replay_is_offline_and_shows_a_difference(checked, provider):
    check = checked()
    assert (replay(check).differences, provider.wordings) == ([], [stand_ins.CLAIM])
    default_storage.delete(snapshots.file_name(check.pages.get(search_rank=2).text_snapshot))
    differences = " ".join(replay(check).differences)
    assert "snapshot of page 2 is missing" in differences
    assert "the verdict was refuted and is now insufficient" in differences


def test_a_page_served_again_with_other_bytes_is_not_kept(checked, erase, web):
    url = web.add("Report", PROSE, PROSE[4:])
    erase(checked(url).pages.articles().get())
    web._bodies[url] += "<!-- served at noon -->"
    assert checked(url).error == "erased"
    assert "harbour office" not in everything_stored()


def test_every_reading_of_an_address_goes_with_the_address(checked, provider, erase, browser):
    checks = []
    for url, text in (
        (SLUG, f"{LIBEL} 17 views"),
        (f"{SLUG}/?utm_source=feed".replace("//", "//www.", 1), "Updated: contraband, we hear."),
    ):
        provider.hits = (found(url, text),)
        checks.append(checked())
    provider.hits = (Hit(SLUG.replace("https", "ftp"), "Mayor runs contraband", "Unread"),)
    checks.append(checked())

    report = erase(checks[0].pages.get())
    assert {page["check"] for page in report["pages"]} == {str(check.pk) for check in checks}
    recorded = TrailEntry.objects.filter(action="text.erased").values_list("check_id", flat=True)
    assert sorted(recorded) == sorted(check.pk for check in checks)
    provider.hits = (
        found(SLUG, f"{LIBEL} 18 views"),
        found("https://m.example/1", f"{LIBEL} 17 views", "New"),
    )
    checks.append(checked())
    assert [
        word for word in ("contraband", "smuggler", "boat") if word in everything_stored()
    ] == []
    assert not any("smuggler" in browser.get(check.get_absolute_url()).text for check in checks)


def test_an_unread_page_is_erased(checked, erase, browser):
    check = checked()
    page = check.pages.get(title="An old archive")
    assert f"pages/{page.pk}/" in browser.get(check.get_absolute_url()).text
    erase(page)
    assert not any(words in everything_stored() for words in ("old archive", "files.example"))


def test_one_note_under_two_titles_and_under_flags_is_erased(checked, erase, journalist, work):
    for title in ("Engineer", "Second call"):
        check = checked()
        additions.add_note(journalist, check.pk, check.claims.get().pk, title, LIBEL)
    paste(journalist, text=LIBEL)
    work()
    report = erase(check.pages.get(added="note"))
    assert (len(report["pages"]), report["pasted_texts"]) == (2, 1)
    assert "contraband" not in everything_stored()


def test_a_library_document_leaves_the_library(checked, erase, provider, monkeypatch):
    document = new_document(f"{LIBEL}\n{WEATHER}", "en", title="Minutes")
    store([document, new_document(WEATHER.replace("rained", "snowed in"), "en", title="Minutes")])
    for excerpt in (WEATHER, LIBEL):
        provider.hits = (found(None, excerpt, "Minutes"),)
        check = checked(providers=["searxng"])
        check.pages.update(provider="library")
    report = erase(check.pages.get())
    assert (len(report["pages"]), report["library_entries"]) == (2, 1)
    assert "snowed" in LibraryEntry.objects.get().text
    assert not any(word in everything_stored() for word in ("contraband", "rained"))


@pytest.mark.parametrize("stored_by", ["this version", "an earlier version"])
def test_near_copies_are_shown_first_and_go_if_ticked(
    checked, provider, admin, client_of, api_of, stored_by
):
    pages = []
    for site, text in (
        ("a", LIBEL),
        ("b", f"{LIBEL} We stand by it. Read on below."),
        ("c", f"{CHRONICLE} They say: {LIBEL.upper()} She denies all of that. {CHRONICLE}"),
        ("d", WEATHER),
    ):
        provider.hits = (found(f"https://{site}.example/1", text, f"Story {site}"),)
        pages.append(checked().pages.get())
    if stored_by == "an earlier version":
        StoredPage.objects.update(sketch=None)
    url, client = f"{pages[0].in_check.get_absolute_url()}pages/{pages[0].pk}/", client_of(admin)
    listed = api_of(admin).get(f"/api{url}copies").json()
    assert [(copy["title"], copy["likeness"]) for copy in listed] == [
        ("Story a", "address"),
        ("Story b", "near"),
        ("Story c", "near"),
    ]
    assert listed[1]["key"] in client.get(f"{url}erase/").text
    result = client.post(f"{url}erase/", {"reason": "Order", "also": listed[1]["key"]}, follow=True)
    assert [page.erased for page in StoredPage.objects.order_by("pk")] == [True, True, False, False]
    assert "Story c" in result.text.partition("What is left")[2]


def test_words_that_the_engine_kept_beside_a_passage_go(checked, erase, provider):
    def with_mismatch(answer):
        figures = Mismatch("closed for 9 days", "open for 40 nights")
        pages = (
            replace(page, passages=tuple(replace(p, mismatch=figures) for p in page.passages))
            for page in answer.pages
        )
        return replace(answer, pages=tuple(pages))

    provider.hits = (stand_ins.hit("courier", stand_ins.DENIAL),)
    plain, article = checked(), checked(DRAFT)
    edit_claims(article.author, article.pk, [stand_ins.CLAIM], "en", ["searxng"])
    run_check(article.pk)
    for claim in CheckedClaim.with_retired.all():
        change_answers(claim, with_mismatch)
    change_answers(plain.claims.get(), lambda answer: replace(answer, pages=()))
    assert "9 days" in everything_stored()
    erase(article.pages.articles().get())
    assert "9 days" not in everything_stored()
    change_answers(article.claims.get(), with_mismatch)
    assert "40 nights" in everything_stored()
    erase(plain.pages.get())
    assert "40 nights" not in everything_stored()


def test_a_lawful_erasure_is_no_failure_of_replay(checked, erase):
    check, article = checked(), checked(DRAFT, providers=["library"])
    erase(check.pages.get(search_rank=2))
    erase(article.pages.articles().get())
    for each in (check, article):
        call_command("audit", "replay", str(each.pk), stdout=(printed := io.StringIO()))
        assert "records as erased, nothing differs" in printed.getvalue()


def test_an_erasure_while_pages_are_read_is_not_overwritten(checked, erase, provider, monkeypatch):
    page = checked().pages.get(search_rank=2)
    fill_rows = stage_rows.fill_rows

    def erased_before_the_rows_are_saved(*arguments):
        monkeypatch.setattr(stage_rows, "fill_rows", fill_rows)
        fill_rows(*arguments)
        erase(page)

    provider.hits = (stand_ins.hit("courier", f"{stand_ins.DENIAL}\nBuses cross it hourly."),)
    monkeypatch.setattr(stage_rows, "fill_rows", erased_before_the_rows_are_saved)
    assert checked().status == "done"
    remove_spare()
    assert "buses cross" not in everything_stored()


some_words = st.sampled_from(f"{WEATHER} {LIBEL}".split())


@given(st.lists(some_words), st.lists(some_words, min_size=11), st.text())
def test_a_page_has_every_hash_of_a_text_that_it_quotes(before, quoted, after):
    page = " ".join([*before, *quoted, after]).upper()
    assert {*hashes_in(sketch_of(" ".join(quoted)))} <= {*hashes_in(sketch_of(page))}


def test_an_erased_page_does_not_count_in_a_later_check(checked, erase):
    erase(checked().pages.get(search_rank=2))
    later = checked()
    assert (later.verdict, replay(later).differences) == ("insufficient", [])


def test_the_address_goes_from_a_failed_check_and_from_a_draft_s_links(
    checked, erase, provider, browser
):
    url = "http://127.0.0.1:9/mayor-is-a-smuggler"
    assert checked(url).status == "failed"
    provider.hits = (found(url, LIBEL),)
    erase(checked().pages.get())
    assert "smuggler" not in everything_stored()
    draft = checked(f"News\n[The ferry carried 400 cars]({url}) in 2024.", providers=["library"])
    assert "smuggler" not in browser.get(draft.get_absolute_url()).text
