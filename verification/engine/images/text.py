"""The text in a picture, a paragraph on each line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from PIL import Image, ImageChops

from verification.engine.images.emoji import without_emoji
from verification.engine.images.ink import ink_of
from verification.engine.images.language_packs import missing_packages
from verification.engine.images.lines import InkLine, find_lines, in_rows
from verification.engine.images.pens import pen_of
from verification.engine.images.picture import ImageProblem, PixelsError
from verification.engine.images.posts import as_aside, is_furniture, is_label, is_time
from verification.engine.images.second_reading import SCRIPTS, SURE, confidence, read_lines
from verification.engine.images.tesseract import Word

_NOISE = 45  # the confidence below which a short line is an icon or a pattern
_TRUSTED = 68
_CLEAR = 80  # asked of a turned picture, since each attempt is a further chance to trust nonsense
_SURE_PART = 0.3
_SURE_PART_IN_ARABIC = 0.5
_FEWEST_LETTERS = 6
_PHOTO = 5.5  # the entropy of its grey levels, in bits, from which a line may lie on a photo
_NEARLY_WHITE = 190
_FEW_LETTERS = 3  # a line that is so many times wider than high shows how strongly it is written
_LAST_WORDS = 3
_LEADING = 1.0  # the most paper between the lines of a paragraph, as a part of their height


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float  # from 0 to 100, in its longer lines
    letters: int  # in those lines
    sure_letters: int
    script: str

    @property
    def is_trusted(self) -> bool:
        """Nastaliq can be read with middling confidence throughout, but few words are sure."""
        part = _SURE_PART_IN_ARABIC if self.script == "arabic" else _SURE_PART
        is_sure = self.sure_letters >= part * self.letters
        return self.confidence >= _TRUSTED and is_sure and self.has_writing

    @property
    def has_writing(self) -> bool:
        return sum(map(str.isalpha, self.text)) >= _FEWEST_LETTERS


@dataclass(frozen=True)
class _Row:
    text: str
    line: InkLine  # its first
    first_word: int  # how wide that is
    stands_alone: bool
    is_faint: bool = False


def trusted_text(picture: Image.Image, is_scan: bool = False) -> str:
    """Raises PixelsError, since a text that is partly invented is worse than none."""
    if missing_packages():
        raise PixelsError(ImageProblem.NOT_INSTALLED)
    reading = read_text(picture, is_scan)
    if not reading.has_writing:
        raise PixelsError(ImageProblem.NO_WRITING)
    if not reading.is_trusted:
        raise PixelsError(ImageProblem.ILLEGIBLE)
    return reading.text


def read_text(picture: Image.Image, is_scan: bool = False) -> Reading:
    picture = picture.convert("RGB")
    ink = ink_of(picture)
    lines, colours = find_lines(ink), picture.resize(ink.size, Image.Resampling.NEAREST)
    reading = _reading(lines, None if is_scan else colours)
    grounds = (colours.crop(n.box) for n in lines if n.is_long or not reading.is_trusted)
    if reading.confidence < SURE and any(part.convert("L").entropy() > _PHOTO for part in grounds):
        on_photo = _reading(find_lines(ink_of(_white_part(picture))))
        reading = max(reading, on_photo, key=lambda one: (one.has_writing, one.sure_letters))
    if reading.is_trusted:
        return reading
    likely = (other for other in _turned(ink, lines) if _reading(other[:1]).confidence >= _TRUSTED)
    turned = map(_reading, likely)
    return next((r for r in turned if r.is_trusted and r.confidence >= _CLEAR), reading)


def _white_part(picture: Image.Image) -> Image.Image:
    """Writing on a photo is mostly white. Here all that is less bright turns black."""
    red, green, blue = picture.split()
    least = ImageChops.darker(ImageChops.darker(red, green), blue)
    return least.point(lambda level: max(level - _NEARLY_WHITE, 0) * 255 / (255 - _NEARLY_WHITE))


def _turned(ink: Image.Image, upright: Sequence[InkLine]) -> Iterator[list[InkLine]]:
    """The lines as they would be if the picture lay on either side, or else upside down."""
    sideways = find_lines(ink.rotate(90, expand=True))
    if _length(sideways) > _length(upright):
        yield sideways
        yield find_lines(ink.rotate(270, expand=True))
    elif _length(upright):
        yield find_lines(ink.rotate(180))


def _length(lines: Sequence[InkLine]) -> int:
    return sum(line.width for line in lines if line.is_long)


def _reading(found: Sequence[InkLine], colours: Image.Image | None = None) -> Reading:
    """With `colours` it may be a screenshot, which has emoji and an app's own words."""
    language, words = read_lines(found)
    if colours:
        words = {line: without_emoji(read, line, colours) for line, read in words.items()}
    lines = [line for line in words if _is_writing(line, words[line])]
    rows, written = [], list[InkLine]()
    texts = {line: " ".join(word.text for word in words[line]) for line in lines}
    for cells in _times_apart(in_rows(lines, from_right=SCRIPTS[language] == "arabic"), texts):
        text = " | ".join(texts[line] for line in cells)
        first = words[cells[0]][0]
        is_apps = is_furniture(text)
        written += () if is_apps else cells
        rows.append(_Row(text, cells[0], first.right - first.left, len(cells) > 1 or is_apps))
    prose = [line for line in written if line.is_long] or written or lines
    read = [word for line in prose for word in words[line]]
    letters = sum(len(word.text) for word in read)
    sure = sum(len(word.text) for word in read if word.confidence >= SURE)
    # By width, so that a line of which next to nothing was read counts in full.
    weighed = sum(line.width * confidence(words[line]) for line in prose)
    overall = weighed / (sum(line.width for line in prose) or 1)
    rows = _as_an_app_sets_them(rows, colours) if colours else rows
    return Reading("\n".join(_paragraphs(rows)), overall, letters, sure, SCRIPTS[language])


def _as_an_app_sets_them(rows: Sequence[_Row], colours: Image.Image) -> list[_Row]:
    """Its own words are fainter than the post's, and it repeats a channel's name above a post."""
    pens = [pen_of(row.line, colours) for row in rows]
    written = [pen for pen, row in zip(pens, rows, strict=True) if row.line.is_long]
    texts = [row.text for row in rows]
    return [
        replace(
            row,
            stands_alone=row.stands_alone or (row.text in texts[:at] and is_label(row.text)),
            is_faint=any(map(pens[at].is_fainter_than, written)),
        )
        for at, row in enumerate(rows)
    ]


def _times_apart(
    rows: Iterable[list[InkLine]], texts: Mapping[InkLine, str]
) -> Iterator[list[InkLine]]:
    """A chat app sets the time beside a message's last line, which is no row of a table."""
    table = list(rows)
    for above, cells, below in zip([[], *table], table, [*table[1:], []], strict=False):
        stands_alone = len(cells) == 2 and len(above) < 2 and len(below) < 2
        is_message = stands_alone and is_time(texts[cells[1]])
        yield from [cells[:1], cells[1:]] if is_message else [cells]


def _is_writing(line: InkLine, words: Sequence[Word]) -> bool:
    letters = sum(character.isalnum() for word in words for character in word.text)
    if line.is_smudge:
        return letters > 1 and confidence(words) >= SURE
    least = 0 if line.is_long else _NOISE if letters > 2 else _TRUSTED
    return letters > 0 and confidence(words) >= least


def _paragraphs(rows: Sequence[_Row]) -> Iterator[str]:
    """A row runs on if the first word of the next would not have fitted at its end."""
    blocks = _blocks(rows)
    longest = max(blocks, key=lambda block: sum(len(row.text) for row in block), default=None)
    for block in blocks:
        width, text = max(row.line.width for row in block), block[0].text
        for above, row in pairwise(block):
            text += (" " if _is_full(above, row, width) else "\n") + row.text
        is_aside = all(row.is_faint for row in block) and block is not longest and "\n" not in text
        yield as_aside(text) if is_aside else text


def _is_full(above: _Row, row: _Row, width: int) -> bool:
    return above.line.width + row.first_word + 2 * above.line.height > width


def _ends_sentence(row: _Row, block: Sequence[_Row]) -> bool:
    """A last row such as "18 days" has only an app's words, but is set like the row above it."""
    one, above = row.line, block[-1]
    is_flush = min(abs(one.left - above.line.left), abs(one.right - above.line.right)) < one.height
    return (
        len(row.text.split()) <= _LAST_WORDS < len(above.text.split())
        and above.text[-1].isalnum()
        and row.text[0] not in "@#"
        and row.is_faint == above.is_faint
        and is_flush
        and _follows(replace(row, stands_alone=" | " in row.text), above)
        and _is_full(above, row, max(other.line.width for other in block))
    )


def _blocks(rows: Sequence[_Row]) -> list[list[_Row]]:
    blocks: list[list[_Row]] = []
    for row in rows:
        if blocks and (_follows(row, blocks[-1][-1]) or _ends_sentence(row, blocks[-1])):
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return blocks


def _follows(row: _Row, above: _Row) -> bool:
    one, other = row.line, above.line
    low, high = sorted([one.height, other.height])
    return (
        not (row.stands_alone or above.stands_alone)
        and not (row.is_faint != above.is_faint and one.width > _FEW_LETTERS * one.height)
        and -low < one.top - other.bottom < _LEADING * high
        and one.height < 1.7 * other.height
        and max(one.left, other.left) < min(one.right, other.right)
    )
