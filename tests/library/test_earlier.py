import json
import uuid
from datetime import date

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from verification.engine.retrieval.providers.google_factcheck import Lookup, PublishedCheck
from verification.engine.retrieval.results import SearchStatus
from verification.library import earlier
from verification.registry.active import active_tools

BRIDGE = "The mayor of Velmora spent nine million euros on a bridge that was never built."
CHECKED = [
    {"id": "bridge", "claim": BRIDGE, "rating": "Mostly FALSE", "date": "2024-03-05"},
    {"id": "wolves", "claim": "The mayor of Velmora released wolves into the town park."},
    {"id": "lemons", "claim": "Hot lemon water cures cancer."},
]
REWORDED = "Velmora's mayor paid €9 million for a bridge which doesn't exist"


@pytest.fixture
def tools(db):
    return active_tools()


@pytest.fixture
def imported(add, tools):
    return add("checked.jsonl", CHECKED, encoders=tools.encoders)


def claims(text, tools, language="en", **options):
    return [match.claim for match in earlier.look_back(text, language, tools, **options).matches]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", REWORDED),
        ("es", "El alcalde de Velmora gastó nueve millones en un puente que nunca se construyó"),
        ("ar", "أنفق عمدة فيلمورا تسعة ملايين يورو على جسر لم يتم بناؤه"),
    ],
)
def test_a_reworded_or_translated_claim_finds_its_fact_check(imported, tools, language, text):
    assert claims(text, tools, language) == [BRIDGE]


def test_another_claim_about_the_same_person_is_not_shown(imported, tools):
    assert claims("The mayor of Velmora has resigned over a tax scandal", tools) == []


def test_the_panel_gives_the_claim_rating_and_date(imported, tools):
    matches = earlier.look_back(REWORDED, "en", tools).matches
    panel = render_to_string("library/matches.html", {"matches": matches})
    assert all(words in panel for words in (BRIDGE, "Mostly FALSE", "5 Mar 2024"))


def test_without_fact_checks_no_model_runs(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert claims(BRIDGE, tools=None) == []


def test_a_signed_off_check_is_matched_corrected_and_forgotten(imported, tools):
    claim, check_id = "Velmora's tap water contains arsenic.", uuid.uuid4()
    signed = {"publisher": "", "url": "/c/", "signed_off": date.today()}
    for rating in ("False", "True"):
        earlier.remember(check_id=check_id, claims=[earlier.Rated(claim, "en", rating)], **signed)
        (match,) = earlier.look_back(claim, "en", tools).matches
        assert (match.rating, match.source, match.url) == (rating, "desk", "/c/")
    assert claims(claim, tools, exclude_check=check_id) == []
    earlier.forget(check_id)
    assert claims(claim, tools) == []
    assert claims(REWORDED, tools) == [BRIDGE]


def test_google_is_asked_only_when_allowed_and_its_weak_matches_are_dropped(tools, monkeypatch):
    found = tuple(
        PublishedCheck(row["claim"], f"https://example.org/{row['id']}") for row in CHECKED
    )
    asked = []
    monkeypatch.setattr(
        earlier.GoogleFactCheck,
        "look_up",
        lambda self, claim: asked.append(claim) or Lookup(SearchStatus.OK, found),
    )
    assert (claims(REWORDED, tools), asked) == ([], [])
    assert claims(REWORDED, tools, outside=True) == [BRIDGE]


def test_google_without_a_key_is_named_and_costs_no_other_match(imported, tools):
    found = earlier.look_back(REWORDED, "en", tools, outside=True)
    assert len(found.matches) == 1
    assert "key" in found.google_fault


def test_predict_gives_the_ids_of_the_imported_file(imported, tmp_path, capsys):
    path = tmp_path / "posts.jsonl"
    path.write_text('{"id": 1, "text": "#HotLemonWater beats cancer"}\n{"id": 2, "text": ""}')
    call_command("predict", "matching", str(path))
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["matches"][0], len(first["matches"]), second["id"]) == ("lemons", 3, 2)
