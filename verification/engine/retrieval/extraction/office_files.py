"""Read the files that reach a desk from other programs: Word, spreadsheets and subtitles."""

import io
import re
from html import unescape
from itertools import pairwise
from zipfile import ZipFile

from selectolax.lexbor import LexborHTMLParser

from verification.engine.files import FileError, Problem
from verification.engine.files.figure_sheets import figures_text
from verification.engine.files.tables import read_sheets
from verification.engine.files.workbooks import office_kind
from verification.engine.retrieval.extraction.layout import lay_out
from verification.engine.retrieval.extraction.links import links_of
from verification.engine.retrieval.extraction.tables import row_line
from verification.engine.retrieval.results import Article, PageStatus, Unreadable

_STATUSES = {
    Problem.TOO_LARGE: PageStatus.TOO_LARGE,
    Problem.TOO_MANY_CELLS: PageStatus.TOO_LARGE,
    Problem.ARCHIVE: PageStatus.NOT_A_DOCUMENT,
}
_VOICE = re.compile(r"<v(?:\.[^ >]+)? ([^>]+)>")
_SPEAKER = re.compile(r"[-–]\s|>>|[^:.!?]{2,40}: ")
_TIMED = re.compile(r"^[^\n]*-->.*", re.M | re.S)
_STOPS = tuple("\n.!?؟۔")
_QUICKLY_READ = 4_000_000  # bytes of a Word file's markup, of which a million take a second
_PAUSE = 2000  # milliseconds of silence that end a paragraph


def read_office_file(body: bytes, in_haste: bool = False) -> Article:
    """A Word document, a workbook or a CSV file. `in_haste`, it has only a web page's time."""
    file = io.BytesIO(body)
    try:
        if office_kind(file) == "docx":
            return _word(file, in_haste)
        sheets = read_sheets(file)
    except FileError as error:
        raise Unreadable(_STATUSES.get(error.problem, PageStatus.UNREADABLE)) from None  # type: ignore[call-overload]
    texts = (
        figures_text([(name, rows)]) or "\n".join(row_line(row) for row in rows if any(row))
        for name, rows in sheets
    )
    return Article("\n".join(texts))


def _word(file: io.BytesIO, in_haste: bool) -> Article:
    """With its tracked changes accepted, and without its comments."""
    if in_haste and ZipFile(file).getinfo("word/document.xml").file_size > _QUICKLY_READ:
        raise Unreadable(PageStatus.TOO_LARGE)
    import mammoth

    try:
        html = mammoth.convert_to_html(
            file, style_map="p.Title => h1:fresh", convert_image=lambda image: []
        ).value
    except MemoryError:
        raise
    except Exception:  # it passes on whatever its parsers raise
        raise Unreadable(PageStatus.UNREADABLE) from None
    tree = LexborHTMLParser(html)
    for back in tree.css("a[href^='#footnote-ref'], a[href^='#endnote-ref']"):
        back.decompose()
    lines = lay_out(tree).lines
    title = lines[0].text if len(lines) > 1 and lines[0].is_heading else ""
    body = lines[bool(title) :]
    text = "\n".join(line.text for line in body)
    return Article(text, title, links=links_of(body, text, ""))


def read_subtitles(source: str) -> Article:
    """What is said, with the times beside it. A paragraph ends at a new speaker or a pause."""
    import pysubs2

    kind = "vtt" if source.lstrip().startswith("WEBVTT") else "srt"
    spoken = re.sub(r"<\d[\d:.]+>", "", _VOICE.sub(r"\1: ", "\n".join(source.splitlines())))
    if kind == "vtt":  # the library would take notes, styles and the names of cues for words
        blocks = re.split(r"\n\n+", spoken)
        spoken = "\n\n".join(timed for block in blocks for timed in _TIMED.findall(block))
    cues = list(pysubs2.SSAFile.from_string(spoken, format_=kind))
    text, times, label = "", [], ""
    for before, cue in pairwise([pysubs2.SSAEvent(), *cues]):
        shown = before.plaintext.splitlines()
        text += "\n" * (cue.start - before.end > _PAUSE)
        for line in filter(str.strip, cue.plaintext.splitlines()):
            if line not in shown:  # rolling captions show each line twice
                opening = _SPEAKER.match(line)
                # Meeting software names the speaker on every cue, also in mid-sentence.
                goes_on = ":" in label and line.startswith(label) and not text.endswith(_STOPS)
                label = opening[0] if opening else label
                text += "\n" if opening and not goes_on else " "
                times.append((len(text), cue.start // 1000))
                text += unescape(line.removeprefix(label) if goes_on else line)
    return Article(text, times=tuple(times))
