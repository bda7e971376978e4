"""JSON: the check as the API gives it, with the desk's decision beside it."""

import json
from dataclasses import asdict
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from verification.checks.display.json_result import check_json
from verification.review.exports.public_check import PublicCheck
from verification.review.schemas import appearance_out, citation_out


def data(public: PublicCheck) -> str:
    check, review = public.check, public.review
    main, statement = review.main, review.main.statement
    decision = {
        "state": check.state,
        "version": check.version,
        "superseded": public.superseded,
        "claim": statement.text,
        "claimant": statement.claimant or None,
        "rating": main.rating and asdict(main.rating),
        "ratings": [
            {
                "claim_id": each.claim_id,
                "claim": each.statement.text,
                "claimant": each.statement.claimant or None,
                "rating": asdict(each.rating),
                "citations": [source.number for source in public.text.for_claim(each)],
            }
            for each in review.claims
            if each.rating
        ],
        "headline": review.headline,
        "summary": review.summary,
        "summary_format": review.summary_format,
        "citations": [citation_out(source).model_dump() for source in public.text.published],
        "appearances": [appearance_out(review, place).model_dump() for place in public.appearances],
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
