import io

import pytest

from tests.files.office import docx, ods, xlsx
from verification.engine.retrieval.results import PageStatus
from verification.library.importing.files import entries_in_file
from verification.library.importing.inputs import ImportFile


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc><w:p>{run(cell)}</w:p></w:tc>' for cell in cells)}</w:tr>"


REPORT = docx(
    f'<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{run("Flood report")}</w:p>'
    f"<w:p>{run('It damaged ')}<w:del><w:r><w:delText>900</w:delText></w:r></w:del>"
    f'<w:ins>{run("312")}</w:ins><w:r><w:footnoteReference w:id="4"/></w:r>{run(" homes.")}</w:p>'
    f"<w:tbl>{row('District', 'Homes')}{row('Quayside', '212')}</w:tbl>",
    f'<w:footnote w:id="4"><w:p>{run("Counted in May.")}</w:p></w:footnote>',
)
FIGURES = [["Town", 2023], ["Ostmere", 0.061]]
SRT = (
    "1\r\n00:00:01,000 --> 00:00:03,000\r\nThe wall <i>cost</i>\r\n14 million\r\n\r\n"
    "2\r\n00:00:03,000 --> 00:00:04,000\r\npounds.\r\n\r\n"
    "3\r\n00:00:09,000 --> 00:00:10,000\r\nΌχι.\r\n"
)
VTT = (
    "WEBVTT\nKind: captions\n\nopening\n00:01.000 --> 00:03.000 align:start\n"
    "<v Ilse Tarnwick>The wall<00:00:02.000><c> cost</c>\n\nNOTE check this\n\n"
    "second\n00:03.000 --> 00:04.000\nfar more &amp; more\n\n"
    "00:04.000 --> 00:05.000\nfar more &amp; more\nthan planned.\n"
)
SAID = "The wall cost 14 million pounds.\nΌχι."
FILES = {
    "a.docx": (REPORT, "It damaged 312 homes.\nDistrict | Homes\nQuayside | 212\nCounted in May."),
    "a.xlsx": (xlsx(Jobless=FIGURES), "Jobless\nTown | 2023\nOstmere | 6.1%"),
    "a.ods": (ods(Jobless=FIGURES), "Jobless\nTown | 2023\nOstmere | 6.1%"),
    "a.csv": (b"Jobless\nTown;2023\nOstmere;6,1%", "Jobless\nTown | 2023\nOstmere | 6,1%"),
    "a.srt": (SRT.encode("utf-8-sig"), SAID),
    "mac.srt": (SRT.replace("\n", "").encode(), SAID),
    "wide.srt": (SRT.encode("utf-16"), SAID),
    "a.vtt": (VTT.encode(), "Ilse Tarnwick: The wall cost far more & more than planned."),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_alike_when_added_linked_or_imported(name, reader, site):
    body, text = FILES[name]
    kind = "text/csv" if name.endswith("csv") else "application/octet-stream"
    assert reader.read_document(body, kind).article.text == text
    assert reader.read_url(site.serve(f"/{name}", body, Content_Type=kind)).article.text == text
    source = ImportFile(name, len(body), lambda: io.BytesIO(body))
    [found] = entries_in_file(source, source.open(), reader)
    assert found.entry.text == text


def test_a_word_document_has_its_first_heading_as_its_title(reader):
    assert reader.read_document(REPORT, "").title == "Flood report"


@pytest.mark.parametrize("body", [REPORT[:-40], docx("<w:p>")], ids=["cut short", "bad XML"])
def test_a_damaged_document_is_unreadable(reader, body):
    assert reader.read_document(body, "").status is PageStatus.UNREADABLE


def test_a_word_file_that_would_outlast_a_pages_time_is_refused_at_once(reader, site):
    body = docx(f"<w:p>{run('It damaged 312 homes.')}</w:p>{' ' * 4_000_000}")
    assert reader.read_url(site.serve("/a.docx", body)).status is PageStatus.TOO_LARGE
    assert reader.read_document(body, "").article.text == "It damaged 312 homes."
