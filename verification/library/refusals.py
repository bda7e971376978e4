"""What the importer adds to the problems that any table may have."""

from enum import Enum

from django.utils.translation import gettext_noop


class Refusal(Enum):
    NO_TEXT = gettext_noop("The row has neither a claim nor a text.")
    NO_CLAIM = gettext_noop("This fact-check has no claim.")
    UNCLEAR_KIND = gettext_noop(
        "The column “%(value)s” may hold verdicts, so these rows could be fact-checks or "
        "documents. Say which: in the preview, or with the command’s option --kind."
    )
    MIXED_KINDS = gettext_noop(
        "This row is a fact-check, in a file of documents. Put the fact-checks in their own file."
    )
    ERASED = gettext_noop("An admin has erased a text with these words or this address.")
    EMPTY_ARCHIVE = gettext_noop("This archive has no files in it.")
    TOO_LONG = gettext_noop("The text is longer than %(value)s characters. Split it up.")
    UNKNOWN_TYPE = gettext_noop(
        "Save this file as HTML, PDF, Word, text, subtitles, CSV, XLSX, ODS, JSON, JSON Lines, "
        "PNG, JPEG, WebP or HEIC."
    )
    BAD_ARCHIVE = gettext_noop("This archive is damaged, nested or over 2 GB. Unpack it first.")
    CANNOT_OPEN = gettext_noop("The file could not be opened: %(value)s")
    UNREADABLE = gettext_noop(
        "No text could be read from this file. %(value)s Save it as text, and import that."
    )
    NOT_A_SITE = gettext_noop(
        "“%(value)s” is not a site, subdomain or section, such as example.org/news."
    )
    BAD_QUALITY = gettext_noop("“%(value)s” is not a quality from 0 to 1.")
    BAD_PLACE = gettext_noop("“%(value)s” is not a place in a list: 1, 2, 3 and so on.")
    LIST_UNUSED = gettext_noop("Too much of this list was rejected, so it is not used.")
    NO_DOWNLOAD = gettext_noop("The download failed. %(value)s Upload the file instead.")
    FAULT = gettext_noop("Something went wrong on our side. The worker’s log says more.")
    INTERRUPTED = gettext_noop(
        "The import was interrupted. Start it again: nothing is added twice."
    )
    NO_ENCODERS = gettext_noop("The fact-checks cannot be matched yet: %(value)s")
