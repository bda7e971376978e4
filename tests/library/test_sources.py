import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.library.conftest import work
from verification.audit.models import TrailEntry
from verification.engine.evidence.desk_input import SourceRating
from verification.library.models import ListedSite
from verification.library.site_ratings import rate

SITES = ["example.org", "example.com", "example.net"]


@pytest.fixture(autouse=True)
def lists(add):
    add("q.csv", "Domain;PC1\nwww.Example.org;0,9\nexample.com;20%\nblog.example.net;0", "quality")
    add("p.csv", '1,example.org\n"1,200",example.net', "popularity")


def test_the_lists_rate_whole_sites():
    assert rate([*SITES, "unlisted.org"]) == {
        "example.org": SourceRating(0.9, 1),
        "example.com": SourceRating(0.2, None),
        "example.net": SourceRating(None, 1200),
    }


def test_a_new_list_replaces_the_old_only_once_it_is_whole(admin, client_of):
    file = SimpleUploadedFile("new.csv", b"domain,quality\nexample.net,0.5")
    client_of(admin).post("/library/sites/quality/", {"file": file})
    work(lambda *_: pytest.fail("too early") if rate(SITES)["example.net"].quality else None)
    assert [rate(SITES).get(site, SourceRating()).quality for site in SITES] == [None, None, 0.5]
    assert ListedSite.objects.count() == 3


def test_a_list_on_another_scale_is_not_used(add):
    job = add("q.csv", "domain,score\nexample.org,1\nexample.com,95\nexample.net,80", "quality")
    assert (job.status, rate(SITES)["example.org"].quality) == ("failed", 0.9)


def test_an_editor_overrules_a_site_and_takes_it_back(editor, client_of):
    form = {"site": "https://www.example.org/", "quality": "0", "reason": "Sold last year"}
    client_of(editor).post("/library/sites/", form)
    assert rate(SITES)["example.org"] == SourceRating(0.0, 1)
    assert TrailEntry.objects.get(action="site.rated").details["reason"] == "Sold last year"
    client_of(editor).post("/library/sites/withdraw/", {"site": "example.org"})
    assert rate(SITES)["example.org"] == SourceRating(0.9, 1)


def test_the_narrowest_rating_counts_and_passes_to_nothing_wider(add):
    rows = "example.org,0.9\nblog.example.org,0.1\nExample.org/Opinion/,0.4\nexample.com/p?id=1,0"
    assert add("q.csv", f"domain,pc1\n{rows}", "quality").rejected == 1
    expected = {
        "https://www.example.org/news/a": {"example.org": SourceRating(0.9, 1)},
        "https://example.org/opinions": {"example.org": SourceRating(0.9, 1)},
        "https://example.org/opinion/2024/05/a": {"example.org/opinion": SourceRating(0.4, 1)},
        "http://a.blog.example.org/opinion": {"blog.example.org": SourceRating(0.1, 1)},
        "https://example.com/p": {},
    }
    assert {url: rate([url]) for url in expected} == expected


def test_an_editor_chooses_how_much_of_a_link_to_rate(editor, client_of):
    page = client_of(editor).get("/library/sites/", {"site": "https://example.com/@ana/a"}).text
    assert 'value="example.com/@ana"' in page
    assert " checked" not in page
    form = {"site": "example.com/@ana", "quality": "0", "reason": "Invents quotes"}
    client_of(editor).post("/library/sites/", form)
    assert rate(["https://example.com/@ana/b", "https://example.com/@bo/b"]) == {
        "example.com/@ana": SourceRating(0),
        "example.com": SourceRating(0.2),
    }


def test_only_an_admin_removes_a_list(editor, admin, client_of):
    assert client_of(editor).post("/library/sites/quality/", {"remove": ""}).status_code == 403
    client_of(admin).post("/library/sites/quality/", {"remove": ""})
    assert rate(SITES)["example.org"] == SourceRating(None, 1)
