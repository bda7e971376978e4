from datetime import date
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from verification.library.earlier import Rated, remember
from verification.library.models import Entry
from verification.library.urls import urlpatterns

FOR_EVERYONE = {"index", "entry", "image"}


def test_journalists_only_read(journalist, client_of):
    client = client_of(journalist)
    for pattern in urlpatterns:
        if pattern.name not in FOR_EVERYONE:
            url = reverse(f"library:{pattern.name}", args=[1] * len(pattern.pattern.converters))
            assert (client.get(url).status_code, client.post(url).status_code) == (403, 403), url


def test_imported_text_stays_text(add, editor, client_of):
    markup = "<img src=x onerror=alert(1)>"
    rows = [dict.fromkeys(["claim", "title", "rating", "date", "publisher"], markup)]
    job = add("a.jsonl", rows)
    add("b.jsonl", [{"text": markup, "author": markup}])
    urls = [entry.get_absolute_url() for entry in Entry.objects.all()]
    file = SimpleUploadedFile("c.csv", f"claim,other\n{markup},1".encode())
    urls.append(client_of(editor).post("/library/imports/", {"uploads": [file]}).url)
    for url in [*urls, job.get_absolute_url(), "/library/", "/library/authors/"]:
        page = client_of(editor).get(url).text
        assert "&lt;img src=x" in page
        assert markup not in page


def test_a_signed_off_check_cannot_be_removed(editor, admin, client_of):
    signed = {"publisher": "", "url": "/", "signed_off": date(2024, 5, 2)}
    remember(check_id=uuid4(), claims=[Rated("The harbour is shut.", "en", "False")], **signed)
    url = Entry.objects.get().get_absolute_url()
    for user in (editor, admin):
        page = client_of(user).post(f"{url}remove/", follow=True).text
        assert "start a correction" in page
        assert f"{url}remove/" not in page
    assert Entry.objects.exists()


def test_lists_take_a_constant_number_of_queries(add, editor, client_of):
    client = client_of(editor)

    def count():
        with CaptureQueriesContext(connection) as queries:
            for url in ("", "?q=harbour", "imports/", "authors/", "sites/?site=example.org"):
                assert client.get(f"/library/{url}").status_code == 200
        return len(queries)

    add("a.txt", "The harbour")
    few = count()
    add("b.jsonl", [{"text": f"The harbour {n}", "author": f"Writer {n}"} for n in range(60)])
    assert count() == few
