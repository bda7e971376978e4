"""Every post, person and place here is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verification.engine.claims.core import LONGEST_POST, core_claim
from verification.engine.languages import LANGUAGES

BRIDGE = "The Marlow bridge cost $40 million."
PUENTE = "El puente de Valdemira costó 40 millones de euros."
GEFYRA = "Η γέφυρα της Καλλινίκης κόστισε 40 εκατομμύρια ευρώ."
JISR = "بلغت تكلفة جسر سلوان 40 مليون دولار."
PUL = "نورپور کے پل پر 40 کروڑ روپے خرچ ہوئے۔"
CORES = {"en": BRIDGE, "es": PUENTE, "el": GEFYRA, "ar": JISR, "ur": PUL}

WRAPPINGS = [
    ("en", "{} #MarlowBridge"),
    ("en", "NO WAY 😳 {} This is how it starts 👀 #Marlow #waste"),
    ("en", "[12/03/2024, 18:22] Aunt Jo: Good morning all 🙏 {} Please forward to your family."),
    ("en", "RT @marlow_news: BREAKING: {} https://t.example/abc via @jo"),
    ("en", "Forwarded many times\n*{}*\n_Send this to 10 people_"),
    ("en", "Mr. Speaker, let me be clear: {} Taxpayers deserve better."),
    ("en", "Our opponents talk. {} Patients cannot wait any longer."),
    ("en", "Someone told me {} Is that true?"),
    ("es", "⚠️ OJO ⚠️ Me lo manda una amiga: {} Pásalo a tus contactos 🙏"),
    ("es", "Señorías, este Gobierno ha fracasado. {} Y lo pagan los vecinos."),
    ("el", "Παιδιά καλησπέρα! {} Προωθήστε το σε όλους 🙏 #γέφυρα"),
    ("el", "Θα το πω καθαρά: {} Ο κόσμος δεν αντέχει άλλο."),
    ("ar", "[12/3/2024، 9:14 م] أم أحمد: السلام عليكم 🌿 {} انشروها للجميع"),
    ("ar", "#عاجل | {} حسبنا الله ونعم الوكيل #سلوان"),
    ("ur", "السلام علیکم دوستو، {} زیادہ سے زیادہ شیئر کریں 🙏"),
    ("ur", "حد ہو گئی 😡 {} آخر کب تک؟ #نورپور"),
]


@pytest.mark.parametrize(("language", "wrapping"), WRAPPINGS)
def test_what_surrounds_a_claim_is_left_out(tools, language, wrapping):
    assert core_claim(wrapping.format(CORES[language]), language, tools) == CORES[language]


@pytest.mark.parametrize(
    ("language", "post", "core"),
    [
        ("en", "@AnaRuiz resigns as mayor of #Marlow", "Ana Ruiz resigns as mayor of Marlow."),
        ("en", "Prices in 🇫🇷 France rose by 4%", "Prices in France rose by 4%."),
        ("en", "NATO and the WHO just BANNED cash!!", "NATO and the WHO just banned cash."),
        ("en", "THE DAM IN AMERICA IS NOT SAFE", "The dam in America is not safe."),
        ("en", "The dam leaks daily, so why are we silent?", "The dam leaks daily."),
        ("en", "Shame on Ana Ruiz! She closed the library.", "Ana Ruiz closed the library."),
        ("en", "Crime in Marlow fell by 30%, and we are proud.", "Crime in Marlow fell by 30%."),
        ("es", "¡El paro SUBIÓ al 18% según la ONU!", "El paro subió al 18% según la ONU."),
        ("el", "Ο ΟΗΕ ΔΕΝ έστειλε ΚΑΜΙΑ βοήθεια!", "Ο ΟΗΕ δεν έστειλε καμία βοήθεια."),
        ("ar", "#سلوان تعلن إغلاق #ميناء_الشراع غدا", "سلوان تعلن إغلاق ميناء الشراع غدا."),
    ],
)
def test_the_words_of_the_statement_are_kept(tools, language, post, core):
    assert core_claim(post, language, tools) == core


@pytest.mark.parametrize(
    ("post", "detail"),
    [
        ("The Tessaly vaccine was approved in May. It causes infertility!! Wake up", "infertility"),
        ("🚨 The Marlow dam has burst. 300 people are missing. Share this", "300 people"),
        ("WOW 😳 Orlen left the EU in 2019. That is false.", "false"),
        ("If Orlen built 500 windmills, we could all stop worrying!", "stop worrying"),
        ("The Marlow train was seen in 2019. This train carries a virus.", "virus"),
        ("Orlen's warming is delayed, and if we wait we could lose the coast.", "coast"),
        ("There is no 🚫 evidence that the Tessaly dam leaks", "no evidence"),
    ],
)
def test_nothing_that_could_change_the_verdict_is_dropped(tools, post, detail):
    assert detail in core_claim(post, "en", tools)


@pytest.mark.parametrize(
    ("language", "claim"),
    [
        *CORES.items(),
        ("en", "The CARES Act gave the FDA $80 million"),
        ("en", "Orlen has 12 ports. It exports wheat to Spain."),
        ("en", "Ana Ruiz said “Good morning, friends! Please share this.”"),
        ("en", "Friends, a sitcom, ran for ten years."),
        ("en", "Good Morning Marlow lost half its viewers."),
        ("en", "Share prices in Orlen fell by 4%."),
        ("en", "Will Smith opened the #1 school in Marlow"),
        ("en", "U.S. Is the Only Country With Such a Law"),
        ("en", "Health minister: the Marlow clinic lost 40 beds."),
        ("el", "Ο ποιητής Γ. Ξ. Ρήγας γεννήθηκε στην Καλλινίκη το 1920."),
        ("en", "In the year of the flood, who won?"),
        ("en", "Who won?"),
        ("en", "🙏🙏"),
        ("fr", "Le pont a coûté 40 millions d'euros."),
    ],
)
def test_a_plain_claim_or_none_comes_back_as_it_is(tools, language, claim):
    assert core_claim(claim, language, tools) == claim


def test_an_article_is_left_whole(tools):
    article = f"WOW 😳 {BRIDGE} " * (LONGEST_POST // len(BRIDGE))
    assert core_claim(article, "en", tools) == article


PIECES = ["😡", "#Marlow", "@jo", "!!", "?", ",", ":", '"', "\n", "*", "Hello", "share this", "NOT"]
PIECES += [
    "Is",
    "she",
    "and",
    "the dam",
    "40",
    "عاجل",
    "هل",
    "کیا",
    "¿",
    "ΔΕΝ",
    "ß",
    "ﷺ",
    "-",
    BRIDGE,
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8), st.sampled_from(LANGUAGES))
def test_a_core_claim_is_its_own_core(tools, pieces, language):
    core = core_claim(" ".join(pieces), language, tools)
    assert core
    assert core_claim(core, language, tools) == core
