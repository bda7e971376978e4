from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.checks.stand_ins import ADVERT, CONFIRMATION, DENIAL, hit
from tests.review.conftest import sign
from verification.review.queue import count_by_reason, waiting
from verification.review.steps import assign, decide_flag, send_back, send_to_review


def test_a_check_waits_from_sending_until_a_decision(draft, journalist, editor):
    assert not waiting()
    send_to_review(journalist, draft)
    assert list(waiting()) == list(waiting("sent")) == [draft]
    send_back(editor, draft, "More, please.")
    assert not waiting()
    send_to_review(journalist, draft)
    sign(editor, draft)
    assert not waiting()


def test_a_flagged_article_waits_until_its_flags_are_decided(flagged, flag, editor):
    assert count_by_reason(waiting()) == {"all": 1, "sent": 0, "conflict": 0, "flagged": 1}
    decide_flag(editor, flagged, flag.pk, "confirmed", "")
    assert not waiting()


def test_a_flag_on_evidence_queues_nothing(checked, provider):
    provider.hits = (hit("shop", f"{DENIAL}\n{ADVERT}"),)
    assert checked().flags.filter(state="raised").exists()
    assert not waiting()


def test_a_conflict_waits_until_it_is_sent_back(checked, provider, reliable, editor):
    provider.hits += (reliable("herald", CONFIRMATION),)
    check = checked()
    assert list(waiting("conflict")) == [check]
    send_back(editor, check, "Ring the police.")
    assert not waiting()


def test_filters_and_counts(draft, flagged, journalist, editor, client_of):
    send_to_review(journalist, draft)
    assign(editor, draft, editor)

    def shown(**query):
        context = client_of(editor).get("/review/", query).context
        return list(context["page"]), [count for _, _, count in context["tabs"]]

    assert shown() == ([flagged, draft], [2, 1, 0, 1])
    assert shown(reason="flagged") == ([flagged], [2, 1, 0, 1])
    assert shown(assignee="editor") == ([draft], [1, 1, 0, 0])
    assert shown(assignee="(nobody)")[0] == shown(q="FERRY")[0] == [flagged]
    assert shown(language="ar")[0] == shown(q="\0")[0] == []


def test_queries_do_not_grow_with_the_queue(
    flagged, checked, provider, reliable, editor, client_of
):
    client = client_of(editor)
    provider.hits += (reliable("herald", CONFIRMATION),)
    counts = []
    for _ in range(3):
        assign(editor, checked(), editor)
        with CaptureQueriesContext(connection) as queries:
            client.get("/review/")
        counts.append(len(queries))
    assert len(set(counts)) == 1
