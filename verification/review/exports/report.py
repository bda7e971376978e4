"""The HTML report: one file that needs no server, and prints well."""

import base64
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string

from verification.review.exports.exhibits import exhibits
from verification.review.exports.public_check import PublicCheck, further_reading
from verification.review.models import FlagDecision

_STATIC = Path(settings.ASSETS) / "static"
_SHEETS = ("css/theme", "css/text", "css/components", "review/written", "css/report")
_ARABIC_SCRIPT = re.compile("[\u0600-\u06ff\ufb50-\ufdff\ufe70-\ufefc]")


def report(public: PublicCheck) -> str:
    context = {
        "public": public,
        "check": public.check,
        "review": public.review,
        "cited_text": public.text,
        "exhibits": exhibits(public),
        "claims": [(claim, further_reading(claim)) for claim in public.result.claims],
        # A flag is a lead, and would read as an accusation unless an editor stands behind it.
        "confirmed": [
            flag
            for flag in public.result.flags
            if public.outcomes.get(flag.pk) == FlagDecision.Outcome.CONFIRMED
        ],
    }
    page = render_to_string("review/report.html", context)
    # The faces weigh 350 kB, so a report carries only those that its text needs.
    faces = _faces("Naskh") if _ARABIC_SCRIPT.search(page) else ""
    faces += _faces("Nastaliq") if 'lang="ur"' in page else ""
    return page.replace("</head>", f"<style>\n{faces}{_styles()}</style>\n</head>", 1)


@cache
def _styles() -> str:
    return "".join((_STATIC / f"{name}.css").read_text("utf-8") for name in _SHEETS)


@cache
def _faces(family: str) -> str:
    def embed(link: re.Match[str]) -> str:
        font = base64.b64encode((_STATIC / link[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    rules = re.findall(r"@font-face \{.*?\}\n", (_STATIC / "css/fonts.css").read_text(), re.DOTALL)
    return "".join(re.sub(r'url\("\.\./(.+?)"\)', embed, rule) for rule in rules if family in rule)
