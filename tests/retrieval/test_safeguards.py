"""Stories that their markup disguises, and text that only looks like one."""

import pytest

from tests.retrieval.invented import HEADLINE, STORY, article, page, paragraphs, read, status_of
from tests.retrieval.test_masthead import json_ld
from tests.retrieval.test_story import NOISE, NOISY, WHOLE
from verification.engine.retrieval.results import PageStatus

STANDFIRST = "The crossing was shut for longer than anyone had planned, and the town paid dearly"
NAMES = ["widget", "has-ads sidebar-left", "share-wrap", "related", "meta author"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("each", [False, True], ids=["around all", "around each"])
def test_no_class_name_hides_the_story_under_a_standfirst(name, each):
    parts = [[line] for line in STORY] if each else [STORY]
    body = "".join(f'<div class="{name} b{id(p)}">{paragraphs(p)}</div>' for p in parts)
    html = page(f"<div><h1>{HEADLINE}</h1><div>{STANDFIRST}</div>{body}</div>")
    assert read(html).text == f"{STANDFIRST}\n{WHOLE}"


@pytest.mark.parametrize("opening", ["", f"<p>{STORY[0][:90]}…</p>"])
def test_a_body_that_waits_for_a_script_is_read(opening):
    html = article(f'<div style="display:none">{paragraphs(STORY)}</div>', lines=[], top=opening)
    assert read(html).text.endswith(WHOLE)


def test_hidden_text_never_takes_the_place_of_a_news_flash():
    assert read(article(f"<div hidden>{NOISY}</div>", lines=STORY[:1])).text == STORY[0]


def test_a_paid_story_is_not_taken_from_behind_its_wall():
    head = json_ld(isAccessibleForFree=False, articleBody=WHOLE)
    html = article(f"<div hidden>{paragraphs(STORY[1:])}</div>", head=head, lines=STORY[:1])
    assert status_of(html) is PageStatus.PAYWALL


def test_a_declared_body_that_is_another_story_is_ignored():
    assert read(article(head=json_ld(articleBody=NOISE * 20))).text == WHOLE


def test_headlines_strewn_through_a_story_cost_only_themselves():
    other = '<div><h3><a href="/other">Another story altogether</a></h3></div>'
    html = article("".join(f"<p>{line}</p>{other}" for line in STORY), lines=[])
    assert read(html).text == WHOLE


@pytest.mark.parametrize(
    "panel",
    [
        '<a data-toggle="collapse" href="#a">More</a><div id="a" style="display:none">{}</div>',
        '<div hidden="until-found">{}</div>',
        "<details><summary>More</summary>{}</details>",
    ],
)
def test_what_a_click_opens_is_read(panel):
    assert NOISE in read(article(panel.format(f"<p>{NOISE}</p>"))).text


def test_an_embedded_post_is_marked_as_a_quotation():
    post = f'<div class="social"><blockquote class="twitter-tweet"><p>{NOISE}</blockquote></div>'
    assert read(article(post)).text == f"{WHOLE}\n“{NOISE}”"


@pytest.mark.parametrize(
    "aside",
    [
        f"<figure><img><div>{NOISE}</div></figure>",
        "<p>Advertisement</p>",
        "<p>Follow The Invented Post on Facebook for more stories.</p>",
    ],
)
def test_captions_and_the_words_of_the_site_stay_out(aside):
    assert read(article(aside)).text == WHOLE


@pytest.mark.parametrize("words", ["Redirecting…", "جاري التحويل", "Making sure you're not a bot!"])
def test_a_waiting_page_is_not_an_article(words):
    assert status_of(f"<title>{words}</title><p>{words}</p>") is not PageStatus.READ


def test_the_larger_part_of_an_article_is_not_lost_to_the_name_of_its_place():
    rest = [f"{line} ({n})" for n in range(2) for line in STORY]
    html = article(f'<div class="text-widget">{paragraphs(rest)}</div>')
    assert read(html).text.split("\n") == STORY + rest


def test_longer_posts_under_linked_titles_do_not_displace_a_short_one():
    other = f'<article><h2><a href="/other">Another post</a></h2>{NOISY}</article>'
    assert read(article(lines=STORY[:1], after=other * 2)).text == STORY[0]


LINKS = "".join(f'<div><a href="/{n}">Another story</a></div>' for n in range(12))
OWN = f'<h1>{HEADLINE}</h1><div class="text">{paragraphs(STORY)}</div>'


@pytest.mark.parametrize(
    "body",
    [
        f'<div class="commentable">{OWN}</div><div class="widget">{NOISY}</div>',
        f"<div>{NOISY}</div>{OWN}",
        f'{OWN}{LINKS}<div class="small-print">{NOISE} {NOISE} {NOISE}</div>',
        f'{OWN}{LINKS}<h1>Ferry is sold</h1><div class="text">{NOISY}</div>',
        f"<div>Read 312 times</div>{OWN}<div>{NOISE[:59]}</div>",
    ],
    ids=["named for comments", "above", "far below", "next story", "strays"],
)
def test_the_story_runs_from_its_headline_to_its_last_paragraph(body):
    assert read(page(body)).text == WHOLE


@pytest.mark.parametrize("hidden", ["", ' style="display:none"'])
def test_a_menu_between_a_copy_of_the_headline_and_the_story_does_not_end_it(hidden):
    top = f"<div{hidden}><h1>{HEADLINE}</h1></div><div>Search this site</div>"
    assert read(page(f"{top}{LINKS}{OWN}<p>{NOISE} {NOISE} {NOISE}</p>")).text.count(WHOLE)


def test_a_heading_that_passes_for_the_headline_does_not_cost_what_is_above_it():
    html = page(f"<div>{paragraphs(STORY[:2])}<h1>What traders say</h1>{paragraphs(STORY[2:])}")
    assert read(html).text == WHOLE


def test_a_post_that_the_page_gives_as_its_description_is_not_lost_to_the_sites_help_text():
    post = "The Orlen ferry has not sailed since Monday. Nobody at the harbour will say why. " * 2
    tip = "You can add the name of your town or street to whatever you post here. " * 3
    menu = "".join(f'<div><a href="/{n}">Menu {n}</a></div>' for n in range(15))
    head = f'<meta name="description" content="“{post[:120]}”">'
    body = f'<div class="tip"><p>{tip}</p></div>{menu}<div class="x"><p>{post}</p></div>'
    assert read(f"<html><head>{head}</head><body>{body}</body></html>").text == post.strip()
