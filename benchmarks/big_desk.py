"""A desk full of invented checks, for `screens.py` and `exports.py`.

One check is run for real, on invented pages served from loopback. The others are copies of its
rows under other titles, so each is as heavy as a real one.
"""

import random
import uuid
from contextlib import closing, redirect_stdout
from datetime import timedelta
from io import StringIO
from itertools import islice

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from tests.invented_web import InventedWeb
from verification.accounts.models import Role, User
from verification.audit.models import TrailEntry
from verification.audit.trail import Event, record_many
from verification.checks.intake.submissions import describe
from verification.checks.models import Check, CheckedClaim, StoredFlag, StoredPage
from verification.library import entries
from verification.library.models import Entry as LibraryEntry
from verification.review.models import ClaimRating, Review

CLAIM = "The Verrow harbour bridge has been closed to traffic since March."
DENIAL = "It is false that the Verrow harbour bridge has been closed to traffic since March."
COMMON = ["the", "council", "said", "that", "harbour", "bridge", "ferry", "was", "in", "and", "of"]
chance = random.Random(0)
RARE = ["".join(chance.choices("abdeiklmnorstu", k=7)) for _ in range(20_000)]


def sentence(length=16):
    words = (chance.choice(RARE if chance.random() < 0.3 else COMMON) for _ in range(length))
    return " ".join(words).capitalize() + "."


def client_of(role):
    user = User.objects.filter(username=role).first() or User.objects.create_user(role, role=role)
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def real_check(pages, paragraphs=20):
    with closing(InventedWeb()) as web:
        for number in range(pages):
            story = [f"{sentence()} {sentence()}" for _ in range(paragraphs)]
            lead = DENIAL if number % 5 == 0 else "Traffic in Verrow harbour was light today."
            web.add(f"Verrow harbour report {number}", lead, *story)
        settings.PROVIDERS, settings.SEARXNG_URL = ["searxng"], web.searxng_url
        with redirect_stdout(StringIO()):
            call_command("verify", CLAIM, json=True)
    return Check.objects.latest("created_at")


@transaction.atomic
def copy_checks(original, count):
    """Of every ten, six are signed off, one is in review, one conflicts and one is flagged."""
    authors = [User.objects.create_user(f"writer{n}") for n in range(9)]
    authors.append(User.objects.get(username=Role.JOURNALIST))
    editor, now = User.objects.get(username=Role.EDITOR), timezone.now()
    states = ["signed_off"] * 6 + ["in_review"] + ["draft"] * 3
    checks = [
        _copy(
            original,
            id=uuid.uuid4(),
            author_id=chance.choice(authors).pk,
            created_at=now - timedelta(hours=number + 1),
            state=states[number % 10],
            has_conflict=number % 10 == 7,
            article_flagged=number % 10 == 8,
        )
        for number in range(count)
    ]
    for check in checks:
        describe(check, sentence(), [])
    Check.objects.bulk_create(checks)
    claim = original.claims.get()
    CheckedClaim.objects.bulk_create(_copy(claim, in_check_id=c.pk, text=c.title) for c in checks)
    _copy_pages(claim)

    page, flag = original.pages.first(), original.flags.first()
    articles = [_copy(page, in_check_id=c.pk, claim_id=None) for c in checks if c.article_flagged]
    StoredFlag.objects.bulk_create(
        _copy(flag, in_check_id=article.in_check_id, page_id=article.pk, state="raised")
        for article in StoredPage.objects.bulk_create(articles)
    )
    signed = {"signed_by": editor, "signed_at": now}
    Review.objects.bulk_create(
        Review(in_check=c, summary=sentence(60), sent_at=now, **(signed if c.is_frozen else {}))
        for c in checks
        if c.state != "draft"
    )
    ClaimRating.objects.bulk_create(
        ClaimRating(in_check_id=c.in_check_id, lineage=c.lineage, claim=c, label="False")
        for c in CheckedClaim.objects.filter(in_check__state="signed_off", in_check__ratings=None)
    )
    trail = [
        (e.action, e.facts, e.details) for e in TrailEntry.objects.filter(check_id=original.pk)
    ]
    events = (Event(action, None, c.pk, *rest) for c in checks for action, *rest in trail)
    while batch := list(islice(events, 2000)):
        record_many(batch)


def fill_library(count):
    makers = (entries.new_document, entries.new_fact_check)
    made = (makers[n % 2](sentence(30), "en", title=sentence(6)) for n in range(count))
    while batch := list(islice(made, 5000)):
        with transaction.atomic():
            entries.store(batch)
    LibraryEntry.objects.update(awaits_fingerprint=False)  # no screen reads fingerprints


def _copy(row, **changes):
    fields = (field.attname for field in row._meta.concrete_fields if not field.primary_key)
    return type(row)(**{name: getattr(row, name) for name in fields} | changes)


def _copy_pages(claim):
    """In SQL, because the ORM would take minutes over half a million rows."""
    pages, claims = StoredPage._meta.db_table, CheckedClaim._meta.db_table
    columns = [field.column for field in StoredPage._meta.concrete_fields if not field.primary_key]
    own = {"in_check_id": "c.in_check_id", "claim_id": "c.id"}
    values = ", ".join(own.get(column, f"p.{column}") for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {pages} ({', '.join(columns)}) SELECT {values} "
            f"FROM {claims} c CROSS JOIN {pages} p WHERE p.claim_id = %s AND c.id <> %s",
            [claim.pk, claim.pk],
        )
