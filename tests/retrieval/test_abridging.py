import random

import pytest

from verification.engine.retrieval.abridging import LONGEST, abridged
from verification.engine.retrieval.results import OMISSION, Article, Link

CLAIM = [("The city's bridges failed their inspection", "en")]
FINDING = "No bridge in the city has failed an inspection."
LOG = [f"On day {n} the ferry left the city at dawn, and came back at dusk." for n in range(3000)]


def book(*middle):
    return "\n".join([*LOG[:1500], *middle, *LOG[1500:]])


def test_an_article_of_ordinary_length_is_left_alone():
    article = Article(book()[:LONGEST])
    assert abridged(article, CLAIM) is article


def test_the_opening_the_ending_and_the_best_match_stay_with_its_neighbours_and_links():
    text = book(FINDING)
    at, gone = text.index("bridge"), text.index("day 2500")
    links = (Link("https://a.example/", spans=((at, at + 6), (gone, gone + 3))),)
    short = abridged(Article(text, links=links), CLAIM)
    assert (short.abridged, short.text[:8000], short.text[-2000:]) == (
        True,
        text[:8000],
        text[-2000:],
    )
    assert "\n".join([*LOG[1496:1500], FINDING, *LOG[1500:1504]]) in short.text
    assert [short.text[start:end] for start, end in short.links[0].spans] == ["bridge"]


def test_a_table_keeps_every_row_and_its_lead_in():
    table = ["Tolls in pounds", "Year | Toll", *(f"{year} | 3" for year in range(1000, 2000))]
    assert "\n".join(table) in abridged(Article(book(*table)), CLAIM).text


@pytest.mark.parametrize("seed", range(8))
def test_any_text_becomes_a_bounded_choice_of_its_own_stretches_in_order(seed):
    chance = random.Random(seed)
    joints = chance.choice([" ", [" "] * 30 + [". ", "\n"], [""], ". \n"])
    vocabulary = ["ferry", "dawn", "λιμάνι", "جسر", "1907"] * 50 + ["bridge", "inspection"]
    text = "".join(chance.choice(vocabulary) + chance.choice(joints) for _ in range(30_000))
    short, at = abridged(Article(text), CLAIM).text, 0
    assert len(short) < 1.1 * LONGEST
    for stretch in short.split(f"\n{OMISSION}\n"):
        at = text.index(stretch, at) + len(stretch)
    assert not text[at:].strip()
