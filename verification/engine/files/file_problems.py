"""What can be wrong with a file or with one of its rows."""

from collections.abc import Callable
from enum import Enum


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue. The engine has no Django, so the apps translate it."""
    return message


class Problem(Enum):
    EMPTY = gettext_noop("The file has no rows.")
    NOT_TEXT = gettext_noop("This is not a text file. Save it as CSV or JSON Lines, in UTF-8.")
    DAMAGED = gettext_noop("The compressed file is damaged or cut short. Copy it again.")
    ARCHIVE = gettext_noop("This file holds no table. Save it as CSV, XLSX or ODS.")
    TOO_LARGE = gettext_noop("The file is larger than %(value)s MB unpacked. Split it up.")
    TOO_MANY_CELLS = gettext_noop("The workbook has more than %(value)s cells. Split it up.")
    NO_HEADER = gettext_noop("No header row was found. Name a column one of: %(value)s.")
    REPEATED_COLUMN = gettext_noop("Two columns are named “%(value)s”. Rename one of them.")
    ROW_TOO_LONG = gettext_noop("The row is longer than %(value)s characters.")
    TOO_DEEP = gettext_noop("The JSON is nested more than %(value)s levels deep.")
    BAD_BYTES = gettext_noop("The row is in another encoding. Save the file as UTF-8.")
    BAD_JSON = gettext_noop("This is not valid JSON: %(value)s")
    NOT_AN_OBJECT = gettext_noop("The row is not a JSON object.")
    OPEN_QUOTE = gettext_noop("A quotation mark is not closed, which spoils lines %(value)s.")
    EXTRA_CELLS = gettext_noop(
        "The row has more cells than the header. Put quotation marks around text that contains "
        "“%(value)s”."
    )
    BAD_DATE = gettext_noop("“%(value)s” is not a date. Write it as YYYY-MM-DD.")
    AMBIGUOUS_DATE = gettext_noop(
        "In “%(value)s”, either the day or the month could come first. Write it as YYYY-MM-DD."
    )


class FileError(ValueError):
    """A problem, the value that it is about, and its line (0 for the file as a whole).

    The problem is a `Problem`, or a member of a caller's own enum of messages.
    """

    def __init__(self, problem: Enum, value: object = "", line: int = 0) -> None:
        super().__init__(problem, value, line)
        self.problem = problem
        self.value = str(value)[:300].encode(errors="replace").decode()
        self.line = line

    def words(self, translate: Callable[[str], str] = str) -> str:
        """The cause and the remedy. Pass `gettext` to get them in the reader's language."""
        return translate(self.problem.value) % {"value": self.value}

    def __str__(self) -> str:
        return f"Line {self.line}: {self.words()}" if self.line else self.words()
