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
CASES = (12, 120), "records"


def attached(title, kind, *size):
    return Feature(f"Adding {title} as evidence", partial(jobs.attach, kind), "attach", *size)


def exported(title, name):
    return Feature(title, partial(jobs.export, name), "export", *CHECK)


FEATURES = {
    "link": Feature("Checking a link", jobs.link, "check", LINKED_WORDS, "words"),
    "draft": Feature("Finding a draft's statements", jobs.draft, "check", *WORDS),
    "word": Feature("Those of a Word file", jobs.word_file, "check", *WORDS),
    "transcript": Feature("Those of an Arabic transcript", jobs.transcript, "check", *WORDS),
    "ticked": Feature("Checking the ticked statements", jobs.ticked, "confirm", (3, 10), "claims"),
    "chosen": Feature("Checking chosen statements", jobs.chosen, "choose", *CHECK),
    "batch": Feature("Checking a batch", jobs.batch, "batch", (2, 20), "claims"),
    "screenshot": Feature("Reading a screenshot", jobs.screenshot, "check", *POST),
    "image-text": Feature("Correcting its text", jobs.image_text, "correct_text", *POST),
    "seen": Feature('A copy of it, with "Seen before?"', jobs.seen_before, "check", *POST),
    "scan": Feature("Reading a scanned PDF", jobs.scan, "check", (2, 20), "pages"),
    "pdf": attached("a PDF", "pdf", *REPORT),
    "docx": attached("a Word file", "docx", *REPORT),
    "xlsx": attached("a workbook", "xlsx", (1_000, 10_000), "rows"),
    "flags": Feature("The three flags, with ten known texts", jobs.flags, "flags", *WORDS),
    "correction": Feature("Excluding a page", jobs.correction, "exclude", *CHECK),
    "sharing": Feature("Sharing a check", jobs.sharing, "share", *CHECK),
    "on-it": Feature("Finding a colleague on it", jobs.on_it, "on_it", (2, 20), "shared checks"),
    "notices": Feature("Opening the notices", jobs.notices, "notices", (50, 500), "notices"),
    "review": Feature("Opening the review", jobs.review, "review", *CHECK),
    "sign-off": Feature("Signing off", jobs.sign_off, "sign_off", *CHECK),
    "readers": exported("The readers' version", "readers-html"),
    "claimreview": exported("ClaimReview", "claimreview"),
    "report": exported("The report", "report"),
    "markdown": exported("The report as Markdown", "markdown"),
    "json": exported("The result as JSON", "json"),
    "csv": exported("The passages as CSV", "csv"),
    "bundle": exported("The evidence bundle, with its trail", "bundle"),
    "replay": Feature("Replaying a check", jobs.replay, "replay", *CHECK),
    "learning": Feature("Learning stances from a check", jobs.learning, "learn", *CHECK),
    "comparison": Feature("Comparing it with the active model", jobs.comparison, "compare", *CASES),
    "evaluation": Feature("Evaluating a model on them again", jobs.evaluation, "evaluate", *CASES),
    "version": Feature("Starting a correction", jobs.new_version, "new_version", *CHECK),
    "promotion": Feature("Promoting the model that learnt", jobs.promotion, "promote", *CHECK),
    "erasure": Feature("Finding a page's copies and erasing it", jobs.erasure, "erase", *CHECK),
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
