import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from verification.flags.models import Assessment
from verification.library.models import Import
from verification.receipts.models import Receipt

TEXT = "The ferry to Verrow will run twice a day from Monday."


def drawn(client, address="/flags/", **fields):
    """A form as a browser would send it from a freshly drawn page."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(address).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


@pytest.fixture
def browser(client_of, editor, notified):
    return client_of(editor)


def test_a_repeat_leads_where_the_first_copy_led(browser):
    form = drawn(browser, text=TEXT)
    first, second = browser.post("/flags/", form), browser.post("/flags/", form, follow=True)
    assert second.redirect_chain == [(first.url, 302)]
    assert "second copy was ignored" in second.text
    assert Assessment.objects.count() == 1


def test_other_text_or_a_new_page_is_no_repeat(browser):
    form = drawn(browser, text=TEXT)
    for sent in (form, form | {"text": f"{TEXT} Or not."}, drawn(browser, text=TEXT)):
        browser.post("/flags/", sent)
    assert Assessment.objects.count() == 3
    assert Receipt.objects.count() == 1


def test_a_refused_form_can_be_sent_again(browser, monkeypatch):
    form = drawn(browser, text=TEXT)
    with monkeypatch.context() as patch:
        patch.setattr("verification.flags.submissions.MAX_WAITING", 0)
        assert browser.post("/flags/", form).status_code == 429
    browser.post("/flags/", form)
    assert Assessment.objects.count() == 1


def test_files_are_told_apart_by_their_content(browser):
    form = drawn(browser)
    for body in (b"The first report.", b"The first report.", b"The other report."):
        browser.post("/library/imports/", form | {"uploads": SimpleUploadedFile("a.txt", body)})
    assert Import.objects.count() == 2


def test_a_copy_whose_process_died_holds_nothing_up(browser):
    form = drawn(browser, text=TEXT)
    browser.post("/flags/", form)
    Receipt.objects.update(done=False, at=timezone.now() - timedelta(minutes=3))
    browser.post("/flags/", form)
    assert Assessment.objects.count() == 2


def test_two_copies_at_the_same_instant_act_once(transactional_db, browser, client_of, editor):
    form, start = drawn(browser, text=TEXT), Barrier(2)

    def send(client):
        start.wait()
        try:
            return client.post("/flags/", form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        places = set(pool.map(send, [browser, client_of(editor)]))
    assert places == {Assessment.objects.get().get_absolute_url()}
