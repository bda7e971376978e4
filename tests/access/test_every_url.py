"""Every URL, as every role, on a draft and on a signed-off check."""

from dataclasses import dataclass

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from factcheck.api import api
from tests.access.rules import RULES, Who
from tests.checks.conftest import checked, provider, work  # noqa: F401 (fixtures)
from tests.review.conftest import SUMMARY, sign, write
from verification.accounts.models import User
from verification.accounts.tokens import issue_token
from verification.audit.models import TrailEntry
from verification.audit.snapshots import keep
from verification.checks.edit.additions import add_note
from verification.engine.images.page_images import archive_of
from verification.flags.submissions import submit
from verification.sharing.shares import set_shares

MARK = "Zanzibar"  # only in the check's claim
NOTE = "Quetzalcoatl"  # only in its confidential note
# Enough for any call to get past validation and as far as its access rule.
BODY = {
    "assignee": "editor",
    "confidential": True,
    "due": "2999-01-01T00:00Z",
    "input": "The Verrow ferry runs twice a day.",
    "note": "Please look again.",
    "outcome": "confirmed",
    "rating": "False",
    "reason": "A court order.",
    "reply_status": "not_asked",
    "revision": 0,
    "seen": "{}",
    "text": "Please look again.",
    "title": "A call",
}


def leaves(patterns, namespace="", parameters=()):
    for pattern in patterns:
        found = (*parameters, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from leaves(pattern.url_patterns, inner, found)
        else:
            yield f"{namespace}{pattern.name}", found


URLS = dict(leaves(get_resolver().url_patterns))
API_METHODS = {
    f"api:{operation['operationId'].partition('_api_')[2]}": method
    for operations in api.get_openapi_schema()["paths"].values()
    for method, operation in operations.items()
}


@dataclass
class World:
    clients: dict
    parameters: dict

    def ask(self, name, user):
        """The replies to each method, leaving no change behind, and whether any wrote an entry."""
        values = self.parameters | {"name": "verdict" if name.startswith("console") else "json"}
        if name == "checks:scanned_page":
            values["page_id"] = values["scan_id"]
        path = reverse(name, kwargs={key: values.get(key, 1) for key in URLS[name]})
        before, replies, wrote = TrailEntry.objects.count(), [], False
        for method in [API_METHODS[name]] if name in API_METHODS else ["get", "post"]:
            with transaction.atomic():
                client = self.clients[user][name in API_METHODS]
                options = {"data": BODY} if method != "get" else {}
                if name in API_METHODS and options:
                    options["content_type"] = "application/json"
                replies.append(getattr(client, method)(path, **options))
                wrote |= TrailEntry.objects.count() > before
                transaction.set_rollback(True)
        return [reply for reply in replies if reply.status_code != 405], wrote


@pytest.fixture
def world(request, checked, work, client, client_of, api_of):  # noqa: F811
    users = {n: request.getfixturevalue(n) for n in ("journalist", "colleague", "editor", "admin")}
    author = users["journalist"]
    check = checked(f"The {MARK} bridge is closed.")
    claim = check.claims.get()
    add_note(author, check.pk, claim.pk, title=f"Call with {NOTE}", text=f"{NOTE} says it is open.")
    work()
    image = claim.pages.filter(confidential=False).first()
    image.image_snapshot, image.image_hash = keep(b"a clean copy"), "0" * 64
    image.save()
    scan = claim.pages.filter(confidential=False).last()
    number = TrailEntry.objects.filter(check_id=check.pk).first().pk
    scan.image_snapshot = keep(archive_of({number: b"a scanned page"}))
    scan.save()
    write(author, check, summary=SUMMARY)
    users |= {name: User.objects.create_user(name) for name in ("reader", "coworker")}
    set_shares(author, check.pk, {users["reader"]: False, users["coworker"]: True})
    if request.param == "signed off":
        sign(users["editor"], check, reason="The evidence is clear.")
    issue_token(author, "to be revoked")
    parameters = {
        "assessment_id": submit(author, text=f"A draft that names {NOTE}.").pk,
        "check_id": check.pk,
        "claim_id": claim.pk,
        "page_id": claim.pages.filter(confidential=False).first().pk,
        "number": number,
        "scan_id": scan.pk,
        "user_id": author.pk,
        "token_id": author.tokens.get().pk,
    }
    clients = {name: (client_of(user), api_of(user)) for name, user in users.items()}
    return World({**clients, "stranger": (client, client)}, parameters)


def body_of(reply):
    return reply.getvalue().decode(errors="replace")


def turned_away(reply):
    return reply.status_code == 401 or reply.get("Location", "").startswith("/accounts/login/")


def faults(world, name, signed_off):
    who = RULES[name]
    to_all = who is Who.USERS or (who in (Who.SHARERS, Who.READERS) and signed_off)
    allowed = {
        "stranger": False,
        "colleague": to_all,
        "reader": to_all or who is Who.SHARERS,
        "coworker": to_all or (who in (Who.SHARERS, Who.READERS, Who.IN_CHARGE) and not signed_off),
        "journalist": who not in (Who.EDITORS, Who.ADMINS),
        "editor": who not in (Who.AUTHOR, Who.OWNER, Who.ADMINS),
        "admin": who is not Who.AUTHOR,
    }
    # A role is asked for before anything is looked up, so those URLs need no real object.
    by_role = who in (Who.USERS, Who.EDITORS, Who.ADMINS)
    for user, may in allowed.items():
        replies, wrote = world.ask(name, user)
        statuses = {reply.status_code for reply in replies}
        if user == "stranger":
            right = all(map(turned_away, replies))
        elif may:
            right = not any(map(turned_away, replies)) and max(statuses) < 500
            right &= statuses.isdisjoint({403} if by_role else {403, 404})
        else:
            right = statuses <= ({403} if by_role else {403, 404})
        if not (replies and right) or (wrote and not may):
            yield f"{name} as {user}: {statuses}"
        withheld = {"colleague": (NOTE, MARK, SUMMARY), "reader": (NOTE, SUMMARY)}
        if signed_off:
            withheld = dict.fromkeys(("colleague", "reader", "coworker"), (NOTE,))
        shown = "".join(map(body_of, replies))
        if any(words in shown for words in withheld.get(user, ())):
            yield f"{name} shows a {user} what is not theirs"


def test_every_url_has_a_rule():
    assert set(URLS) == set(RULES)


@pytest.mark.parametrize(
    ("world", "signed_off"), [("draft", False), ("signed off", True)], indirect=["world"]
)
def test_every_url_as_every_role(world, signed_off):
    guarded = [name for name, who in RULES.items() if who is not Who.ANYONE]
    assert [fault for name in guarded for fault in faults(world, name, signed_off)] == []


@pytest.mark.parametrize("world", ["draft"], indirect=True)
def test_the_open_urls_show_a_stranger_nothing(world):
    for name in (name for name, who in RULES.items() if who is Who.ANYONE):
        for reply in world.ask(name, "stranger")[0]:
            assert reply.status_code < 500
            assert MARK not in body_of(reply)


@pytest.mark.parametrize("world", ["draft"], indirect=True)
def test_a_session_opens_no_api_call_and_a_token_no_page(world):
    session, token = world.clients["admin"]
    assert session.get("/api/checks").status_code == 401
    assert turned_away(token.get("/checks/"))


@pytest.mark.parametrize(
    ("world", "signed_off"), [("draft", False), ("signed off", True)], indirect=["world"]
)
def test_the_trail_and_its_count_follow_the_check(world, signed_off):
    colleague, editor = world.clients["colleague"][0], world.clients["editor"][0]
    entries = TrailEntry.objects.filter(check_id=world.parameters["check_id"])
    listed = colleague.get("/trail/").context["page"].paginator.count
    assert listed == (entries.count() if signed_off else 0)

    def read_by(client):
        return "".join(client.get(f"/trail/{entry.pk}/").text for entry in entries)

    assert NOTE not in read_by(colleague)
    assert MARK in read_by(editor)
