"""The images that go into a report: each as its clean copy, with its leads and without a place."""

import base64
from dataclasses import dataclass

from verification.checks.images.copies import clean_copy_of
from verification.checks.images.leads import worded_leads
from verification.checks.models import StoredPage
from verification.engine.images.picture import COPY_TYPE
from verification.review.exports.public_check import PublicCheck


@dataclass(frozen=True)
class Exhibit:
    page: StoredPage
    copy: bytes
    leads: list[str]

    @property
    def file_name(self) -> str:
        return f"images/{self.page.image_snapshot}.jpg"

    @property
    def data_url(self) -> str:
        return f"data:{COPY_TYPE};base64,{base64.b64encode(self.copy).decode()}"


def exhibits(public: PublicCheck) -> list[Exhibit]:
    """The submitted image comes first."""
    pages: dict[str, StoredPage] = {}
    for page in public.pages:
        pages.setdefault(page.image_snapshot, page)
    return [
        Exhibit(page, copy, worded_leads(traits.leads))
        for page in pages.values()
        if (traits := page.traits) and (copy := clean_copy_of(page))
    ]
