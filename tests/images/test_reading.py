"""The engine: decoding, text, posts and doubtful figures."""

import re
import struct
import zlib
from datetime import date
from difflib import SequenceMatcher

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from tests.checks.stand_ins import CLAIM
from tests.images.invented import SAVED, camera_data, photo, saved, scan, screenshot
from verification.engine.images import doubts
from verification.engine.images.decoding import decode
from verification.engine.images.files import read_image
from verification.engine.images.picture import MAX_MEGAPIXELS, MAX_SCANNED_PAGES, PixelsError
from verification.engine.images.posts import posts_in
from verification.engine.retrieval.extraction import Unreadable, extract
from verification.engine.retrieval.formats import is_image
from verification.page_statuses import PAGE_STATUSES

REPORT = "The harbour board paid 4,700 euros for the new buoy in 2021, and it has not been moved."


@pytest.mark.parametrize(
    ("name", "post"),
    [
        ("es", "El agua del grifo de Valdoro contiene 18 veces más plomo del permitido y la alcaldesa lo sabía desde hace meses."),  # noqa: E501
        ("el", "Ο δήμος Αλμυρής ξόδεψε 4,7 εκατομμύρια ευρώ για μια πεζογέφυρα που παραμένει κλειστή από το 2021."),  # noqa: E501
        ("ar", "أنفقت بلدية المرجانية 47 مليون دينار على جسر للمشاة ما زال مغلقا منذ يوم افتتاحه في عام 2021."),  # noqa: E501
        ("ur", "گل آباد کے پینے کے پانی میں سیسے کی مقدار حد سے [۱۸?] گنا زیادہ ہے اور میئر کو کئی مہینوں سے معلوم تھا۔"),  # noqa: E501
    ],
)  # fmt: skip
def test_a_post_is_read_without_being_told_its_language(name, post):
    (read,) = posts_in(read_image((SAVED / f"{name}.webp").read_bytes()).text)
    assert SequenceMatcher(None, read, post).ratio() > 0.96
    assert doubts.doubtful_figures(read) == doubts.doubtful_figures(post)


def test_a_figure_that_may_have_lost_a_digit_is_not_sure():
    (read,) = posts_in(read_image((SAVED / "figure.webp").read_bytes()).text)
    assert "450" in read
    assert re.findall(r"\d+", doubts.sure_part(read)) in ([], ["1450"])


def test_emoji_neither_join_two_lines_nor_turn_into_figures():
    (read,) = posts_in(read_image((SAVED / "emoji.webp").read_bytes()).text)
    assert re.findall(r"\d+%?", read) == ["27%", "2023"]
    assert "ونصف الشقق هناك فارغة" in read


def test_a_coloured_figure_is_not_taken_for_an_emoji():
    picture, font = Image.new("RGB", (1100, 200), "white"), ImageFont.load_default(60)
    draw, left = ImageDraw.Draw(picture), 30
    for words, colour in [("The board sold ", "black"), ("40", "red"), (" boats today", "black")]:
        draw.text((left, 60), words, colour, font, stroke_width=2)
        left += font.getlength(words)
    read = read_image(saved(picture, "JPEG", quality=50)).text
    assert doubts.without_doubt_marks(read) == "The board sold 40 boats today"


@pytest.mark.parametrize("drawing", ["table", "frame", "stamp"])
def test_the_lines_in_and_around_a_drawing_are_read(drawing):
    picture, font = Image.new("L", (1240, 1750), 240), ImageFont.load_default(26)
    draw = ImageDraw.Draw(picture)
    rows = ["The board paid 4,700 euros for a buoy.", "Ships in port 340", "Staff on duty 86"]
    for at, row in enumerate([*rows, "It has not been moved since."]):
        draw.text((100, 100 + 50 * at), row, 20, font)
    if drawing == "stamp":
        draw.ellipse((590, 60, 820, 290), outline=20, width=4)
    else:
        draw.rectangle((85, 142, 500, 240), outline=20, width=2 if drawing == "table" else 5)
    if drawing == "table":
        draw.line((85, 191, 500, 191), 20, 2)
    read = doubts.without_doubt_marks(read_image(saved(picture)).text)
    assert read.split() == f"{' '.join(rows)} It has not been moved since.".split()


def test_what_an_app_sets_faintly_is_no_part_of_the_post():
    picture, font = Image.new("RGB", (1100, 420), "white"), ImageFont.load_default(36)
    for top, row, colour in [
        (30, "Friends of the Osmere Lighthouse", "black"),
        (75, "48,210 members in this group", "#65676b"),
        (160, "The Osmere lighthouse was dark for three nights in March.", "black"),
        (205, "You, Sam Reed and many friends", "#65676b"),
    ]:
        ImageDraw.Draw(picture).text((30, top), row, colour, font)
    text = read_image(saved(picture, "JPEG", quality=60)).text
    assert "(You, Sam Reed and many friends)" in text
    assert posts_in(text)[0] == "The Osmere lighthouse was dark for three nights in March."


def test_a_last_row_in_an_apps_words_stays_with_its_sentence():
    post = "The new bridge at Tarnwick was closed after only 18 days"
    assert posts_in(read_image(saved(screenshot(post))).text) == [post]


@pytest.mark.parametrize("degrees", [90, 180])
def test_a_picture_on_its_side_or_upside_down_is_read(degrees):
    assert posts_in(read_image(saved(screenshot().rotate(degrees, expand=True))).text) == [CLAIM]


def test_nastaliq_is_refused_and_a_photo_has_no_text():
    nastaliq = read_image((SAVED / "nastaliq.webp").read_bytes())
    assert (nastaliq.text, nastaliq.problem) == ("", "illegible")
    assert read_image(saved(photo(), "JPEG")).problem == "no_writing"


def test_without_the_language_models_the_image_is_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    picture = read_image(saved(screenshot()))
    assert picture.copy
    assert "tesseract-ocr-urd" in PAGE_STATUSES[picture.problem]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "HEIF"])
def test_each_format_is_turned_upright_and_loses_its_metadata(kind):
    body = saved(photo().resize((80, 60)), kind, exif=camera_data(orientation=6).tobytes())
    picture = read_image(body)
    leads = picture.traits.leads
    assert is_image(body)
    assert decode(picture.copy)[1].size == (picture.traits.width, picture.traits.height) == (60, 80)
    assert (leads.camera, leads.software) == ("Verrow Pocket 3", "Retouch 9")
    assert (leads.taken, leads.place) == ("2019-07-14 09:30:00", (12.51, -45.25))
    assert b"Verrow" not in picture.copy
    assert not decode(picture.copy)[0].getexif()


def test_transparent_deep_and_animated_images_look_as_they_do_on_screen():
    white_on_nothing = Image.new("RGBA", (9, 9), (255, 255, 255, 0))
    white_on_nothing.putpixel((4, 4), (255, 255, 255, 255))
    assert decode(saved(white_on_nothing))[1].getpixel((0, 0)) == (0, 0, 0)
    assert decode(saved(Image.new("RGBA", (9, 9))))[1].getpixel((0, 0)) == (255, 255, 255)
    assert decode(saved(Image.new("I;16", (9, 9), 100 * 257)))[1].getpixel((0, 0))[0] == 100
    red, blue = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue"))
    assert decode(saved(red, save_all=True, append_images=[blue]))[1].getpixel((0, 0))[0] == 255


def claiming_size(width, height):
    body = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + body[24:29]
    return body[:12] + header + struct.pack(">I", zlib.crc32(header)) + body[33:]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (claiming_size(8_000, 8_000), "too_many_pixels"),
        (claiming_size(90_000, 90_000), "too_many_pixels"),
        (saved(photo())[:2_000], "broken_image"),
        (b"\xff\xd8\xff" + bytes(50), "broken_image"),
    ],
    ids=["large", "bomb", "cut short", "no image"],
)
def test_a_bad_image_is_refused(body, problem):
    with pytest.raises(PixelsError, match=problem):
        read_image(body)


def test_the_messages_give_the_limits():
    assert str(MAX_MEGAPIXELS) in PAGE_STATUSES["too_many_pixels"]
    assert str(MAX_SCANNED_PAGES) in PAGE_STATUSES["too_many_pages"]


@pytest.mark.parametrize(
    ("text", "post"),
    [
        (f"9:41 | 5G 87%\nMira Tolland @mira · 2h\n{CLAIM}\n48 | 312 | 1.2K", CLAIM),
        (f"Harbour Watch\nForwarded many times\n{CLAIM} 10:42 PM", CLAIM),
        (f"{CLAIM}\nIt cost 40 million\n9:41 AM · Mar 4, 2026\nLike | Comment | Share", f"{CLAIM}\nIt cost 40 million"),  # noqa: E501
        (f"{CLAIM}\n#wakeup #Verrow\n1.2K", CLAIM),
        (f"{CLAIM}\n2h", CLAIM),
        (f"{CLAIM} Tolls had risen by\n40%", None),
        ("The mayor told @harbour_watch that 3 piers are closed", None),
        ("Yesterday the mayor told @harbour_watch", None),
        (f"Mira Tolland · 2h\n{CLAIM}\no[4?] | XA | 120", CLAIM),
        ("The new sea wall is 3 m", None),
        ("The last ferry now leaves at 10:42", None),
        ("BRIDGE CLOSED", None),
        (f"mira.t\nLiked by tom.hale and 2,310 others\nmira.t {CLAIM}", CLAIM),
        ("Liked by nobody, the toll raised 4 million euros in its first year", None),
        (f"Messages and calls are end-to-end encrypted. Only you can read them.\n{CLAIM}", CLAIM),
        (f"Friends of the Verrow Bridge\n(48,210 members)\nFriends of the Verrow Bridge\n{CLAIM}", CLAIM),  # noqa: E501
        ("Mira Tolland\nMira Tolland was arrested at the harbour.", "Mira Tolland was arrested at the harbour."),  # noqa: E501
        ("THE BRIDGE WILL BE CLOSED\nFROM 1 JULY 2027", None),
        ("Bridges cause floods\nReplying to @mira and 3 others", "Bridges cause floods"),
    ],
)  # fmt: skip
def test_a_post_loses_its_furniture_and_nothing_else(text, post):
    assert posts_in(text) == [post or text]


REPLY = "The same council also spent 3 million on a fountain."


@pytest.mark.parametrize(
    "text",
    [
        f"Harbour Watch @harbour · 2h\n{CLAIM}\nMira Tolland @mira · 1h\n{REPLY}\n4 | 31 | 120",
        f"Harbour Watch\n{CLAIM}\nLike | Comment | Share\nMira Tolland\n{REPLY}\n2h | Like | Reply",
        f"Harbour Watch · 2h\n{CLAIM}\nMira Tolland · 1h\n{REPLY}",
        f"Harbour Watch\n{CLAIM} 10:40\nMira Tolland\n{REPLY} 10:42",
    ],
)
def test_a_reply_stands_apart_from_its_post(text):
    assert posts_in(text) == [CLAIM, REPLY]


def test_a_heading_above_the_date_comes_after_the_post_but_a_short_post_stays_first():
    short = "This photo shows the Verrow flood"
    assert posts_in(f"{short}\nYesterday at 6:14 PM\n{CLAIM}") == [CLAIM, short]
    for between in ("10:42", "Mira Tolland @mira · 1h", "Like | Comment | Share"):
        assert posts_in(f"{short}\n{between}\n{CLAIM}") == [short, CLAIM]


@pytest.mark.parametrize(
    ("before", "raised", "after", "allowed"),
    [
        ("The depot covers 450 m", "2", " of the harbour", ["450 m² of", "450 [m²?] of"]),
        ("Each litre of water held 10", "6", " bacteria", ["held [10⁶?] bacteria"]),
        ("The council paid 4,700", "3", " for the buoy", ["paid [4,700³?] for"]),
        ("The ferry is late, says the board", "14", " today", ["the board today"]),
    ],
)
def test_a_superscript_is_right_or_in_doubt(before, raised, after, allowed):
    picture, left = Image.new("RGB", (1100, 160), "white"), 30
    for words, size, baseline in [(before, 44, 100), (raised, 30, 84), (after, 44, 100)]:
        font = ImageFont.load_default(size)
        ImageDraw.Draw(picture).text((left, baseline), words, "black", font, anchor="ls")
        left += font.getlength(words) + 2
    read = read_image(saved(picture)).text
    assert any(words in read for words in allowed), read


@given(st.text("ab 1.[]?\n"), st.text("09٤.,% ", max_size=8).map("4{}".format))
def test_a_doubtful_figure_is_blanked_in_its_place(before, figure):
    text = f"{before} {doubts.in_doubt(figure)} euros"
    sure = doubts.without_doubtful_figures(text)
    assert len(sure) == len(text)
    assert not any(map(str.isdigit, sure[len(before) :]))
    assert doubts.doubtful_figures(text)[-1] == figure


@pytest.mark.parametrize(
    "doubtful",
    [
        "It removed 2.5 x [10⁶?] tonnes.",
        "It paid [40?] euros to Dr. Hale.",
        "أنفقت البلدية [5?] مليون دينار.",
        "Ξόδεψε [3,9?] εκατ. ευρώ.",
    ],
)
def test_nothing_of_a_sentence_with_a_doubtful_figure_is_left_to_weigh(doubtful):
    sure = doubts.without_doubtful_figures(f"{REPORT} {doubtful} {CLAIM}")
    assert sure == f"{REPORT} [{'_' * (len(doubtful) - 2)}] {CLAIM}"


def pdf_text(body, scans=True):
    try:
        return extract(body, "application/pdf", None, date.today(), {} if scans else None)
    except Unreadable as error:
        return error.status


def test_a_crooked_scan_is_read_only_when_asked_and_within_its_limit():
    article = pdf_text(scan(REPORT))
    assert (doubts.without_doubt_marks(article.text), article.from_pixels) == (REPORT, True)
    assert pdf_text(scan(REPORT), scans=False) == "pixels"
    assert pdf_text(scan(*["Page"] * (MAX_SCANNED_PAGES + 1), degrees=0)) == "too_many_pages"


def test_pages_that_are_read_side_by_side_keep_their_order_and_their_words():
    pages = [f"{REPORT} " * 4, CLAIM, "The ferry left the harbour before the storm came in."]
    alone = [word for page in pages for word in pdf_text(scan(page)).text.split()]
    assert pdf_text(scan(*pages)).text.split() == alone


def typeset(text, shift):
    """A PDF that shows the text, and whose font gives each letter the code `shift` further on."""
    codes = f"1 beginbfrange <41> <7a> <{0x41 + shift:04x}> endbfrange"
    mapping = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {codes} endcmap"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 300]/Contents 4 0 R
/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 5 0 R>> >> >> >> endobj
4 0 obj <<>> stream\nBT /F 12 Tf 30 250 Td ({text}) Tj ET\nendstream endobj
5 0 obj <<>> stream\n{mapping}\nendstream endobj
trailer <</Root 1 0 R>>""".encode()  # noqa: E501


@pytest.mark.parametrize("shift", [0, 3, 0xE000])
def test_a_scrambled_text_layer_gives_way_to_the_pixels(shift):
    article = pdf_text(typeset(REPORT, shift))
    assert (doubts.without_doubt_marks(article.text), article.from_pixels) == (REPORT, bool(shift))
