"""JSON: the check as the API gives it, with the desk's decision beside it."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from verification.checks.display.json_result import check_json
from verification.review.exports.public_check import PublicCheck


def data(public: PublicCheck) -> str:
    check, review = public.check, public.review
    rating, statement = review.rating, review.statement()
    decision = {
        "state": check.state,
        "version": check.version,
        "superseded": public.superseded,
        "claim": statement.text,
        "claimant": statement.claimant or None,
        "rating": rating and {"label": rating.label, "value": rating.value, "best": rating.best},
        "summary": review.summary,
        "reply_status": review.reply_status,
        "reply": review.reply,
        "signed_off_by": review.signed_by and review.signed_by.username,
        "signed_off_at": review.signed_at,
        "flags": [{"id": pk, "outcome": outcome} for pk, outcome in public.outcomes.items()],
        "corrections": [
            {"version": version.version, "at": version.created_at, "note": version.correction_note}
            for version in public.versions[1:]
        ],
    }
    about = {"example": check.is_example, "models": check.model_versions}
    return as_json({**check_json(public.result), **about, "review": decision})


def as_json(content: Any) -> str:
    return json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2) + "\n"
