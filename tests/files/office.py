"""Invented office files."""

import io
import zipfile

import odfdo
import openpyxl

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def xlsx(merged=(), **sheets):
    """A float under 1 is formatted as a percentage."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if _is_share(cell.value):
                cell.number_format = "0.0%"
        for cells in merged:
            sheet.merge_cells(cells)
    return _saved(book)


def ods(merged=(), **sheets):
    """As LibreOffice writes one, with the empty rest of the sheet counted out."""
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for name, rows in sheets.items():
        table = odfdo.Table(name)
        for values in rows:
            row = odfdo.Row()
            for value in values:
                row.append(odfdo.Cell(value, cell_type="percentage" if _is_share(value) else None))
            row.append(odfdo.Cell(repeated=16_000))
            table.append(row)
        for cells in merged:
            table.set_span(cells)
        table.append(odfdo.Row(width=1, repeated=1_048_000))
        book.body.append(table)
    return _saved(book)


def docx(body, footnotes=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {_WORD}><w:body>{body}</w:body></w:document>"
        )
        archive.writestr("word/footnotes.xml", f"<w:footnotes {_WORD}>{footnotes}</w:footnotes>")
    return file.getvalue()


def _is_share(value):
    return isinstance(value, float) and value < 1


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
