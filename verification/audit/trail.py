"""Append to the trail, in the same transaction as the change that an entry records."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from verification.accounts.models import User
from verification.audit.hashes import hash_payload, seal_head, sign_entry
from verification.audit.head_file import publish_head, published_number
from verification.audit.models import Head, Payload, TrailEntry


@dataclass(frozen=True)
class Event:
    """Something to record. No actor means a model, or the operator at the command line.

    `audit verify` expects to find every digest that is listed in `facts["snapshots"]`.
    """

    action: str  # `subject.verb`, with its label in the app's `actions.py`
    actor: User | None = None
    check_id: UUID | str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)  # ids, labels, scores, versions
    payload: Mapping[str, Any] | None = None  # claims, quotes, URLs, notes
    confidential: bool = False  # the payload and snapshots are for the actor and editors alone


def record(
    action: str,
    *,
    actor: User | None,
    check_id: UUID | str | None = None,
    facts: Mapping[str, Any] | None = None,
    payload: Mapping[str, Any] | None = None,
    confidential: bool = False,
) -> TrailEntry:
    event = Event(action, actor, check_id, facts or {}, payload, confidential)
    return record_many([event])[0]


@transaction.atomic
def record_many(events: Iterable[Event]) -> list[TrailEntry]:
    """Every other writer waits from here until the commit, so record last in a transaction."""
    head, _created = Head.objects.select_for_update().get_or_create(pk=1)
    _keep_damage_visible(head)
    now = timezone.now()
    entries, payloads = [], []
    for event in events:
        payload = None
        if event.payload is not None:
            salt, text = secrets.token_hex(16), _as_text(event.payload)
            payload = Payload(entry_id=head.number + 1, salt=salt, text=text)
            payloads.append(payload)
        entry = _next_entry(head, event, payload, now)
        entries.append(entry)
        head.number, head.signature = entry.number, entry.signature
    if entries:
        TrailEntry.objects.bulk_create(entries)
        Payload.objects.bulk_create(payloads)
        head.seal = seal_head(head.number, head.signature)
        head.save()
        # The change is committed by then, so a full disk must not make it look refused.
        transaction.on_commit(lambda: publish_head(head), robust=True)
    return entries


def _keep_damage_visible(head: Head) -> None:
    """New entries must not grow over a cut-off tail, so a damaged head leaves a gap for good."""
    published = published_number()
    sealed = head.seal == (seal_head(head.number, head.signature) if head.number else "")
    if not sealed or head.number < published:
        last = TrailEntry.objects.aggregate(last=Max("number", default=0))["last"]
        head.number = max(last + 1, published)


def _next_entry(head: Head, event: Event, payload: Payload | None, now: datetime) -> TrailEntry:
    entry = TrailEntry(
        number=head.number + 1,
        at=now,
        action=event.action,
        actor=event.actor,
        check_id=UUID(str(event.check_id)) if event.check_id else None,
    )
    content = {
        **searched_columns(entry),
        "actor_name": event.actor.username if event.actor else None,
        "facts": event.facts,
        "payload": hash_payload(payload.salt, payload.text) if payload else None,
        "previous": head.signature,
    }
    if event.confidential:
        content["confidential"] = True
    entry.text = _as_text(content)
    entry.signature = sign_entry(entry.text)
    return entry


def searched_columns(entry: TrailEntry) -> dict[str, Any]:
    """The columns that repeat the signed text, spelt as the text spells them."""
    return {
        "number": entry.number,
        "at": entry.at.isoformat(),
        "action": entry.action,
        "actor": entry.actor_id,
        "check": str(entry.check_id) if entry.check_id else None,
    }


def _as_text(content: Mapping[str, Any]) -> str:
    text = json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))
    # A lone surrogate cannot be stored, but its backslash form is its JSON escape.
    return text.encode(errors="backslashreplace").decode()
