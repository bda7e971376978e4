"""Why a search failed, and the remedy. It is stored in English, and translated when shown."""

from collections.abc import Callable
from enum import StrEnum

from verification.engine.files.file_problems import gettext_noop


class Cause(StrEnum):
    LATE = gettext_noop("The service did not answer in time. Try again.")
    BROKE_DOWN = gettext_noop("The provider broke down. Tell an admin.")
    BAD_ADDRESS = gettext_noop("The service's address is not an http or https URL. Correct it.")
    UNREACHABLE = gettext_noop(
        "The service could not be reached. Check its address and the network."
    )
    PRIVATE_ADDRESS = gettext_noop(
        "The service's name leads to a private address. Check this machine's DNS."
    )
    BAD_REPLY = gettext_noop("The service sent a reply that could not be read. Try again.")
    HTTP_ERROR = gettext_noop("The service answered with an error. Try again later.")
    NOT_JSON = gettext_noop(
        "The service did not answer in JSON. Check its address, and any proxy before it."
    )
    GOOGLE_NO_KEY = gettext_noop("No usable Google key is set. Add one under Providers.")
    GOOGLE_BAD_KEY = gettext_noop(
        "Google refused the key. Check it, and that the Fact Check Tools API is enabled for it."
    )
    GOOGLE_QUOTA = gettext_noop("The Google key's quota is spent. Try again later.")
    SEARXNG_UNSET = gettext_noop(
        "No SearXNG address is set. Set it under Providers or FACTCHECK_SEARXNG_URL."
    )
    SEARXNG_ADDRESS = gettext_noop(
        "SearXNG is not at that address, or redirects from it. Give its base URL."
    )
    SEARXNG_LOGIN = gettext_noop(
        "SearXNG asks for a login. Put it in the address, as https://name:password@host."
    )
    SEARXNG_NO_JSON = gettext_noop(
        "SearXNG refuses JSON. Add json to search.formats in its settings.yml."
    )
    SEARXNG_LIMITER = gettext_noop(
        "SearXNG's limiter refused the search. List this host under pass_ip in its limiter.toml."
    )
    SEARXNG_ENGINES = gettext_noop("Some of SearXNG's engines did not answer. Try again later.")
    WEB_NOTHING = gettext_noop(
        "The search engines found nothing, or blocked this machine. Try again in a few minutes, "
        "or ask an admin to set up SearXNG."
    )
    WEB_BLOCKED = gettext_noop(
        "The search engines take no more searches from this machine now. Try again in a few "
        "minutes, or ask an admin to set up SearXNG."
    )
    WEB_UNREACHABLE = gettext_noop(
        "The search engines could not be reached. Check this machine's network."
    )
    WIKIPEDIA_LIMIT = gettext_noop(
        "Wikipedia takes no more searches now. Try again in a minute. It allows 10 a minute, and "
        "200 once an admin has set the desk's contact address."
    )
    WIKIPEDIA_REFUSED = gettext_noop(
        "Wikipedia refused the search. Set the desk's contact address."
    )

    def detail(self, particulars: object = "") -> str:
        """With what the service or the program reported, in brackets after it."""
        return f"{self.value} ({particulars})" if particulars else self.value


def in_words(detail: str, translate: Callable[[str], str]) -> str:
    """A stored `detail` in the reader's language, given `gettext`. Any other text is unchanged."""
    cause = next((cause.value for cause in Cause if detail.startswith(cause)), None)
    return translate(cause) + detail.removeprefix(cause) if cause else detail
