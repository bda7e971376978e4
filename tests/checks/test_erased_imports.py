from tests.checks.test_erasure import LIBEL, SLUG, WEATHER, everything_stored, found
from tests.library.conftest import add  # noqa: F401 (a fixture)
from verification.library.models import Entry


def test_an_import_brings_nothing_erased_back(checked, provider, erase, add):  # noqa: F811
    minutes = {"title": "Minutes", "text": f"{LIBEL}\n{WEATHER}"}
    add("first.jsonl", [minutes])
    provider.hits = (found(SLUG, LIBEL),)
    erase(checked(providers=["searxng"]).pages.get(), also=[f"library:{Entry.objects.get().pk}"])

    same_words, same_address = {"text": LIBEL.upper()}, {"text": "Contraband.", "url": f"{SLUG}/"}
    job = add("again.jsonl", [minutes, same_words, same_address, {"text": "Sow beans in March."}])
    assert (job.added, job.rejected) == (1, 3)
    assert "has erased" in str(job.faults.first())
    assert "contraband" not in everything_stored()
