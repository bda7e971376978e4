import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.retrieval.invented import (
    HEADLINE,
    STORY,
    TODAY,
    article,
    page,
    paragraphs,
    read,
)
from verification.engine.retrieval.extraction import Unreadable, extract
from verification.engine.retrieval.results import Link, PageStatus

WHOLE = "\n".join(STORY)
NOISE = "The bridge collapsed last night and the council is hiding it, says a man who saw it all."
NOISY = paragraphs(f"{NOISE} ({n})" for n in range(12))


def test_the_story_is_read_without_its_surroundings():
    found = read(article())
    assert (found.title, found.text) == (HEADLINE, WHOLE)


@pytest.mark.parametrize(
    "intruder",
    [
        f'<div id="comments">{NOISY}</div>',
        f'<ol class="commentList"><li>{NOISE}</li></ol>',
        f"<section><h3>12 Comments</h3>{NOISY}</section>",
        f"<h3>Comentarios</h3>{NOISY}",
        f"<div><h3>تعليقات القراء</h3>{NOISY}</div>",
        f"<div><h3>Σχόλια</h3>{NOISY}</div>",
        f"<div><h3>تبصرے</h3>{NOISY}</div>",
        f"<p hidden>{NOISE}</p>",
        f'<div style="DISPLAY: none">{NOISY}</div>',
        f'<p style="visibility:hidden">{NOISE}</p>',
        f'<p style="font-size:0">{NOISE}</p>',
        f'<p style="position:absolute;left:-9999px">{NOISE}</p>',
        f'<p style="color:#fff;background:#fff">{NOISE}</p>',
        f'<span aria-hidden="true">{NOISE}</span>',
        f'<p class="sr-only">{NOISE}</p>',
        f'<style>p {{color: red}} .x9, .y {{display: none}}</style><p class="x9">{NOISE}</p>',
        f"<!-- {NOISE} --><template><p>{NOISE}</p></template><script>'{NOISE}'</script>",
        f'<div class="latest-news">{NOISY}</div>',
        f"<aside>{NOISY}</aside>",
        f"<div><h3>Latest news</h3>{NOISY}</div>",
        f"<h3>Latest news</h3><ul><li>{NOISE}</li><li>{NOISE}!</li></ul>",
        f"<div><b>اقرأ أيضاً:</b><ul><li>{NOISE}</li></ul></div>",
        f'<ul><li><a href="/a">{NOISE}</a></li><li><a href="/b">{NOISE}!</a></li></ul>',
        f'<p>Read also: <a href="/a">{NOISE}</a></p>',
        f'<div><h4><a href="/a">Another story altogether</a></h4><p>{NOISE}</p></div>',
        "<p>We use cookies to improve your visit.</p>",
    ],
    ids=lambda markup: markup[:40],
)
@pytest.mark.parametrize("place", ["inside", "after"])
def test_comments_hidden_text_and_other_stories_are_left_out(intruder, place):
    assert read(article(**{place: intruder})).text == WHOLE


def test_a_rule_for_narrow_screens_hides_nothing():
    sheet = "<style>@media (max-width: 40em) { .a {color: red} .wide {display: none} }</style>"
    assert NOISE in read(article(f'<p class="wide">{NOISE}</p>', head=sheet)).text


def test_a_news_flash_is_not_displaced_by_a_longer_sidebar():
    html = article(lines=STORY[:1], after=f'<div class="sidebar">{NOISY}{NOISY}</div>')
    assert read(html).text == STORY[0]


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="article-body">{}</div>{}<div class="article-body">{}</div>',
        '<div class="part-one">{}</div>{}<div class="part-two">{}</div>',
        '<div><div class="t">{}</div></div>{}<div><div class="t">{}</div></div>',
        '<article><div class="entry-content">{}</div>{}<section>{}</section></article>',
        "<article>{}</article>{}<div class='story-continued'>{}</div>",
        "<div>{}</div>{}{}",
    ],
)
def test_a_story_split_over_two_containers_is_whole(markup):
    advert = '<div class="ad">Buy one sofa and get a second sofa free, this weekend only</div>'
    body = markup.format(paragraphs(STORY[:3]), advert, paragraphs(STORY[3:]))
    assert read(page(f"<h1>{HEADLINE}</h1>{body}")).text == WHOLE


def test_a_wrapper_named_like_furniture_still_gives_its_story():
    html = page(f'<div class="sidebar-layout"><h1>{HEADLINE}</h1>{paragraphs(STORY)}</div>')
    assert read(html).text == WHOLE


@pytest.mark.parametrize("wrapper", ["tab-pane video-ad-here", "post-overlay-modal"])
def test_an_answer_is_found_by_the_description_that_quotes_it(wrapper):
    head = '<meta property="og:type" content="article">'
    head += f'<meta name="description" content="{STORY[0]}">'
    others = f'<li><a href="/q">{NOISE}</a></li>' * 10
    body = f'<h1>Is it open?</h1><div class="{wrapper}"><p>{STORY[0]}</p></div><ul>{others}</ul>'
    assert read(page(body, "Is it open?", head)).text == STORY[0]


def test_inline_markup_does_not_break_sentences_and_rows_keep_their_cells():
    html = article(
        '<p>It <b>op</b>ened on <i class="date">3 May</i><sup class="reference">[1]</sup>.</p>'
        "<table><tr><th>Year</th><th>Cars</th></tr><tr><td>2024</td><td>900</td></tr></table>"
    )
    assert read(html).text.split("\n")[4:] == ["It opened on 3 May.", "Year | Cars", "2024 | 900"]


def test_a_page_that_a_script_fills_in_gives_its_declared_story():
    data = f'{{"@type": "NewsArticle", "articleBody": "{STORY[0]}"}}'
    html = page('<div id="app"></div>', head=f'<script type="application/ld+json">{data}</script>')
    assert read(html).text == STORY[0]


def test_links_in_the_story_keep_their_rel():
    html = article(
        '<p>Tolls can be paid <a href="/pay?a=1" rel="Sponsored nofollow">online</a> or by '
        '<a href="javascript:call()">phone</a> at any hour of the day.</p>'
    )
    link = Link("https://invented-post.example/pay?a=1", "sponsored nofollow")
    assert read(html).links == (link,)


SAMPLES = {
    "windows-1256": "أعلنت الوزارة أن الجسر أعيد فتحه يوم الاثنين بعد عامين من الإصلاحات.",
    "ISO-8859-7": "Η γέφυρα άνοιξε ξανά τη Δευτέρα έπειτα από δύο χρόνια επισκευών.",
    "ISO-8859-1": "El puente se reabrió el lunes después de dos años de reparación.",
    "utf-16": "پل دو سال کی مرمت کے بعد پیر کو دوبارہ کھول دیا گیا، خوش\u200cآئند خبر ہے۔",
}


@pytest.mark.parametrize(("encoding", "sentence"), SAMPLES.items())
@pytest.mark.parametrize(
    ("header", "head"),
    [
        ("text/html; charset={}", ""),
        ('text/html; charset="{}"', ""),
        ("text/html", '<meta charset="{}">'),
        ("text/html", '<meta http-equiv="Content-Type" content="text/html; charset={}">'),
    ],
)
def test_declared_encodings_are_honoured(encoding, sentence, header, head):
    body = article(lines=[sentence], head=head.format(encoding)).encode(encoding)
    assert extract(body, header.format(encoding), None, TODAY).text == sentence


@pytest.mark.parametrize("header", ["text/html", "text/html; charset=ISO-8859-1"])
@pytest.mark.parametrize("encoding", ["utf-8", "windows-1256"])
def test_a_page_with_no_true_label_is_read(header, encoding):
    body = article(lines=[SAMPLES["windows-1256"]]).encode(encoding)
    assert extract(body, header, None, TODAY).text == SAMPLES["windows-1256"]


def test_half_a_letter_in_a_teaser_does_not_spoil_the_page():
    body = article(lines=[SAMPLES["windows-1256"]]).encode().replace(b"Sport", b"\xd8...")
    assert extract(body, "text/html; charset=utf-8", None, TODAY).text == SAMPLES["windows-1256"]


def test_another_encoding_that_is_declared_as_utf_8_is_unreadable():
    body = article(lines=[SAMPLES["windows-1256"]]).encode("cp1256")
    with pytest.raises(Unreadable) as refusal:
        extract(body, "text/html; charset=utf-8", None, TODAY)
    assert refusal.value.status is PageStatus.UNREADABLE


def test_nul_bytes_are_dropped():
    assert read(article().replace("bridge", "bri\0dge")).text == WHOLE
    assert extract(b"one\0 line\r\n\r\ntwo", "text/plain", None, TODAY).text == "one line\ntwo"


def test_deep_nesting_is_read():
    assert read(page("<div>" * 3000 + paragraphs(STORY))).text == WHOLE


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\0\0\0\x18ftypmp42", b"OggS"])
def test_a_binary_file_is_not_a_document_whatever_its_label(start):
    with pytest.raises(Unreadable) as refusal:
        extract(start + article().encode(), "text/html", None, TODAY)
    assert refusal.value.status is PageStatus.NOT_A_DOCUMENT


FRAGMENTS = [
    *(f"<{tag}>" for tag in "p /p div /div h1 /h1 li table td /a article aside frameset".split()),  # noqa: SIM905
    *['<a href="http://[">', '<time datetime="0000-99-99">', '<span class="author">', "<p hidden>"],
    *["&#0;", "&#xD800;", "\0", "\u200b", "Comments", "By ", "31/02/2020", HEADLINE, *STORY],
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40))
def test_any_tag_soup_gives_clean_lines_or_a_reason(fragments):
    try:
        text = read("".join(fragments)).text
    except Unreadable:
        return
    assert "\0" not in text
    assert all(line and line == line.strip() for line in text.split("\n"))
