import pytest

from tests.retrieval.invented import HEADLINE, STORY, article, page, paragraphs, read, status_of
from verification.engine.retrieval.echoes import echoes_query
from verification.engine.retrieval.results import Article, PageStatus

NOTICES = {
    PageStatus.COOKIE_WALL: [
        "We and our partners use cookies to personalise adverts. Choose Accept to go on.",
        "يستخدم هذا الموقع ملفات تعريف الارتباط لتحسين تجربتك. بالمتابعة فإنك توافق على ذلك.",
        "ہم آپ کے تجربے کو بہتر بنانے کے لیے کوکیز کا استعمال کرتے ہیں۔",
        "Utilizamos cookies propias y de terceros para mejorar nuestros servicios.",
        "Χρησιμοποιούμε cookies για να βελτιώσουμε την εμπειρία σας.",
    ],
    PageStatus.LOGIN_WALL: [
        "You must be logged in to view this page.",
        "يرجى تسجيل الدخول للمتابعة.",
        "جاری رکھنے کے لیے براہ کرم لاگ ان کریں۔",
        "Inicia sesión para continuar.",
        "Συνδεθείτε στον λογαριασμό σας για να συνεχίσετε.",
    ],
    PageStatus.BOT_CHALLENGE: [
        "Verifying you are human. This may take a few seconds.",
        "يرجى تأكيد أنك لست روبوتاً.",
        "براہ کرم تصدیق کریں کہ آپ انسان ہیں۔",
        "Confirma que no eres un robot.",
        "Επιβεβαιώστε ότι δεν είστε ρομπότ.",
    ],
    PageStatus.NOT_FOUND: [
        "Sorry, the page you’re looking for doesn’t exist or has been moved.",
        "عذراً، الصفحة التي تبحث عنها غير موجودة.",
        "معذرت، مطلوبہ صفحہ نہیں ملا۔",
        "Lo sentimos, la página que buscas no existe.",
        "Η σελίδα που αναζητάτε δεν βρέθηκε.",
    ],
    PageStatus.PAYWALL: [
        "Subscribe today to continue reading.",
        "اشترك الآن لمتابعة القراءة.",
        "مکمل خبر پڑھنے کے لیے سبسکرائب کریں۔",
        "Suscríbete para seguir leyendo.",
        "Γίνετε συνδρομητής για να διαβάσετε το άρθρο.",
    ],
}
CASES = [(status, notice) for status, notices in NOTICES.items() for notice in notices]
HELP = "If the trouble goes on, write to our help desk, which is open on weekdays until six."


@pytest.mark.parametrize(("status", "notice"), CASES)
@pytest.mark.parametrize(
    "markup",
    [
        "<main><p>{}</p></main>",
        f"<main><h1>One moment please</h1><p>{{}}</p><p>{HELP}</p></main>",
        '<div role="dialog"><p>{}</p><button>OK</button></div>',
    ],
)
def test_a_notice_in_place_of_the_article_is_named(status, notice, markup):
    assert status_of(page(markup.format(notice), title="Welcome")) is status


@pytest.mark.parametrize("status", [PageStatus.PAYWALL, PageStatus.LOGIN_WALL])
@pytest.mark.parametrize("language", range(5))
@pytest.mark.parametrize("place", ["inside", "after"])
def test_a_teaser_that_a_wall_cuts_short_is_not_evidence(status, language, place):
    wall = f'<div class="subscribe-box"><p>{NOTICES[status][language]}</p></div>'
    assert status_of(article(lines=STORY[:2], **{place: wall})) is status


def test_a_page_that_declares_itself_paid_is_read_only_when_it_is_all_there():
    data = '{"@type": "NewsArticle", "isAccessibleForFree": "False"}'
    head = f'<script type="application/ld+json">{data}</script>'
    assert status_of(article(lines=STORY[:2], head=head)) is PageStatus.PAYWALL
    whole = [f"{line} ({n})" for n in range(3) for line in STORY]
    assert status_of(article(lines=whole, head=head)) is PageStatus.READ


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("<h1>Oops! 404</h1><p>We looked everywhere, and it has gone astray.</p>", "not_found"),
        ("<h1>Members</h1><p>Enter your e-mail and password to get in.</p>", "login_wall"),
        ("<h1>Hold on</h1><p>This should only take a second. Ray ID: 8f2a</p>", "bot_challenge"),
        ("<h1>Your choices</h1><p>Cookies keep our journalism free for all.</p>", "cookie_wall"),
        (
            f"<h1>{HEADLINE}</h1><p>{STORY[0]}</p><div class='paywall'>Yours for £1 a week</div>",
            "paywall",
        ),
        (f"<h1>{HEADLINE}</h1><div class='paywall'>{paragraphs(STORY[:2])}</div>", "read"),
    ],
)
def test_walls_in_unfamiliar_words(body, status):
    assert status_of(page(body, title="Welcome")) == status


def test_a_long_consent_form_is_a_wall():
    purposes = [f"Purpose {n}: our partners store cookies to measure adverts." for n in range(30)]
    body = paragraphs([NOTICES[PageStatus.COOKIE_WALL][0], *purposes])
    assert status_of(page(body, title="Welcome")) is PageStatus.COOKIE_WALL


def test_a_soft_404_that_suggests_another_story_is_not_found():
    html = page(f"<h1>Page not found</h1>{paragraphs(STORY)}", title="Page not found")
    assert status_of(html) is PageStatus.NOT_FOUND


@pytest.mark.parametrize(
    "extra",
    [
        '<div class="cookie-banner">We use cookies to improve your visit.</div>',
        "<div>You must be logged in to post a comment.</div>",
        '<div class="newsletter">Subscribe to our newsletter to read more stories like this.</div>',
        '<div class="top"><a href="/login">Sign in</a></div>',
    ],
)
def test_everyday_banners_do_not_condemn_a_news_flash(extra):
    assert read(article(lines=STORY[:1], after=extra)).text == STORY[0]


@pytest.mark.parametrize(("status", "notice"), CASES[::5])
def test_an_article_that_quotes_a_notice_is_read(status, notice):
    lines = [f"Visitors to the council's site were told: “{notice}”", *STORY]
    assert read(article(lines=lines)).text == "\n".join(lines)


@pytest.mark.parametrize(
    "card",
    [
        '<article><h2><a href="/{0}">Story {0} is about the bridge</a></h2><p>{1}</p></article>',
        '<h2><a href="/{0}">Story number {0} is about the bridge</a></h2><p>{1}</p>',
        '<div><h3>Story number {0}</h3><p>{1}</p><a href="/{0}">Continue</a></div>',
        '<a href="/{0}"><h3>Story number {0} is about the bridge</h3><p>{1}</p></a>',
        '<li><a href="/{0}">Story number {0} is about the bridge, and more</a> {1}</li>',
        '<li><a href="/{0}">Story number {0} is about the bridge, and more</a></li>',
    ],
)
def test_a_section_front_is_not_an_article(card):
    cards = "".join(card.format(n, f"{STORY[n % 4]} ({n})") for n in range(10))
    html = page(f"<main><h1>Local news</h1>{cards}</main>", title="Local news")
    assert status_of(html) is PageStatus.SECTION_FRONT


def test_an_empty_shell_has_no_text():
    head = '<meta name="description" content="News, sport and weather from The Invented Post.">'
    assert status_of(page('<div id="app"></div>', head=head)) is PageStatus.NO_TEXT


CLAIM = "The Marlow bridge failed its last inspection"


@pytest.mark.parametrize(
    "heading",
    [
        "Results for",
        "نتائج البحث عن",
        "تلاش کے نتائج",
        "Resultados para",
        "Αποτελέσματα αναζήτησης",
    ],
)
def test_a_search_page_is_an_echo(heading):
    html = page(f"<h1>{heading}: {CLAIM}</h1><p>{HELP}</p>", title=f"{heading}: {CLAIM}")
    assert status_of(html) is PageStatus.ECHOES_QUERY


@pytest.mark.parametrize(
    ("text", "url", "echo"),
    [
        (STORY[0], "https://a.example/find?q=marlow+bridge+failed+inspection", True),
        (STORY[0], "https://a.example/search/marlow-bridge-failed-inspection", True),
        (f"{CLAIM} videos", "", True),
        (f"{CLAIM}. Watch {CLAIM} online. Best prices on {CLAIM} today.", "", True),
        (f"{CLAIM}, the council said on Monday.", "", False),
        (f"{CLAIM}, posts say. " + " ".join(STORY) + f" {CLAIM}? No.", "", False),
        (STORY[0], "https://a.example/marlow-bridge-failed-inspection?s=09", False),
    ],
)
def test_a_page_that_only_echoes_the_query(text, url, echo):
    assert echoes_query(Article(text), url, [CLAIM]) is echo
