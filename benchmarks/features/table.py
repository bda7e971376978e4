"""The features, in the order in which they run on one desk."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks.features import jobs
from benchmarks.features.inputs import LINKED_WORDS
from benchmarks.features.newsroom import CLAIMS, DRAFT_WORDS, FACT_CHECKS


class Feature(NamedTuple):
    title: str
    job: Callable
    needs: str  # the method that an interface has if it offers the feature
    sizes: tuple[int, int]
    unit: str


WORDS, REPORT, POST = (DRAFT_WORDS, "words"), ((3_000, 30_000), "words"), ((40, 400), "words")
CHECK, LIBRARY, TRAIL = (CLAIMS, "claims"), (FACT_CHECKS, "entries"), ((1_000, 10_000), "entries")


def attached(title, kind, *size):
    return Feature(f"Adding {title} as evidence", partial(jobs.attach, kind), "attach", *size)


def exported(title, name):
    return Feature(title, partial(jobs.export, name), "export", *CHECK)


FEATURES = {
    "link": Feature("Checking a link", jobs.link, "check", LINKED_WORDS, "words"),
    "draft": Feature("Finding a draft's statements", jobs.draft, "check", *WORDS),
    "transcript": Feature("Those of an Arabic transcript", jobs.transcript, "check", *WORDS),
    "ticked": Feature("Checking the ticked statements", jobs.ticked, "confirm", (3, 10), "claims"),
    "chosen": Feature("Checking chosen statements", jobs.chosen, "choose", *CHECK),
    "batch": Feature("Checking a batch", jobs.batch, "batch", (2, 20), "claims"),
    "screenshot": Feature("Reading a screenshot", jobs.screenshot, "check", *POST),
    "seen": Feature('A copy of it, with "Seen before?"', jobs.seen_before, "check", *POST),
    "scan": Feature("Reading a scanned PDF", jobs.scan, "check", (2, 20), "pages"),
    "pdf": attached("a PDF", "pdf", *REPORT),
    "docx": attached("a Word file", "docx", *REPORT),
    "xlsx": attached("a workbook", "xlsx", (1_000, 10_000), "rows"),
    "flags": Feature("The three flags, with ten known texts", jobs.flags, "flags", *WORDS),
    "correction": Feature("Excluding a page", jobs.correction, "exclude", *CHECK),
    "review": Feature("Opening the review", jobs.review, "review", *CHECK),
    "sign-off": Feature("Signing off", jobs.sign_off, "sign_off", *CHECK),
    "readers": exported("The readers' version", "readers-html"),
    "claimreview": exported("ClaimReview", "claimreview"),
    "report": exported("The report", "report"),
    "csv": exported("The passages as CSV", "csv"),
    "bundle": exported("The evidence bundle, with its trail", "bundle"),
    "replay": Feature("Replaying a check", jobs.replay, "replay", *CHECK),
    "learning": Feature("Learning stances from a check", jobs.learning, "learn", *CHECK),
    "version": Feature("Starting a correction", jobs.new_version, "new_version", *CHECK),
    "dashboard": Feature("The dashboard", jobs.dashboard, "dashboard", *CHECK),
    "import": Feature("Importing fact-checks", jobs.fact_checks, "add_to_library", *LIBRARY),
    "matching": Feature('"Checked before?"', jobs.matching, "match", *LIBRARY),
    "search": Feature("Searching the library", jobs.search, "search", *LIBRARY),
    "documents": Feature(
        "Importing documents", jobs.documents, "add_to_library", (150, 1_500), "articles"
    ),
    "sites": Feature(
        "Importing a list of sites", jobs.sites, "list_sites", (5_000, 50_000), "sites"
    ),
    "trail-screen": Feature("Opening the trail", jobs.trail_screen, "show_trail", *TRAIL),
    "trail": Feature("Verifying the trail", jobs.trail, "verify_trail", *TRAIL),
    "backup": Feature("Backing up", jobs.backup, "back_up", *TRAIL),
    "restore": Feature("Restoring", jobs.restore, "restore", *TRAIL),
}
