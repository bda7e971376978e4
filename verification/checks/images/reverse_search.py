"""Links to reverse image search. A person opens them: the desk sends no image anywhere."""

from dataclasses import dataclass
from urllib.parse import quote

from verification.checks.models import StoredPage
from verification.engine.retrieval.urls import is_web_url

# Each service's page for uploads, and what an image's address is added to.
_SERVICES = {
    "Google Lens": ("https://images.google.com/", "https://lens.google.com/uploadbyurl?url="),
    "TinEye": ("https://tineye.com/", "https://tineye.com/search?url="),
    "Yandex": (
        "https://yandex.com/images/",
        "https://yandex.com/images/search?rpt=imageview&url=",
    ),
}


@dataclass(frozen=True)
class ReverseSearch:
    service: str
    url: str
    sends_address: bool  # otherwise the link only opens the service's page for uploads


def reverse_searches(page: StoredPage) -> list[ReverseSearch]:
    """By address for an image that is on the web, unless it is confidential."""
    if is_web_url(page.url) and not page.confidential:
        address = quote(page.url, safe="")
        return [ReverseSearch(name, by[1] + address, True) for name, by in _SERVICES.items()]
    return [ReverseSearch(name, by[0], False) for name, by in _SERVICES.items()]
