"""Time the screens of review and each export, for one claim and for 50 that are rated and cited.

python -m benchmarks.exports
"""

import tempfile
import time
import uuid

from benchmarks.screens import measure, open_desk

RUNS = 7
PAGES = 18  # of each claim, as in a whole text


def multiply(check, count):
    """Copies of the check's claim, each with its pages."""
    from benchmarks.big_desk import sentence
    from verification.checks.edit.versions import copy_row

    first, pages = check.claims.get(), list(check.pages.all())
    for position in range(1, count):
        claim = check.claims.get(pk=first.pk)
        copy = copy_row(claim, position=position, lineage=uuid.uuid4(), text=sentence())
        for page in pages:
            copy_row(page, claim_id=copy.pk)


def write_up(check, editor):
    """A paragraph of about a hundred words for each claim, which cites two pages."""
    from benchmarks.big_desk import DENIAL, sentence
    from verification.review.citations import cite
    from verification.review.models import Review

    paragraphs = []
    for claim in check.claims.all():
        pages = claim.pages.filter(title__regex=" [05]$")
        markers = "".join(cite(editor, check, page.pk, DENIAL).marker for page in pages[:2])
        paragraphs.append(f"## {sentence(6)}\n\n{sentence(50)} **{sentence(44)}**{markers}")
    summary = "\n\n".join(paragraphs)
    Review.objects.create(in_check=check, summary=summary, summary_format="markdown")
    return {"summary": summary, "reply_status": "not_asked"}


def report(name, claims, client, url):
    cpu, _p95, queries, size = measure(client, [url] * RUNS)
    print(f"| {name} | {claims} | {cpu:.0f} ms | {queries} | {size / 1000:.0f} kB |", flush=True)


def once(name, claims, action, *arguments):
    began = time.process_time()
    action(*arguments)
    print(f"| {name} | {claims} | {1000 * (time.process_time() - began):.0f} ms | | |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        from benchmarks.big_desk import client_of, real_check
        from verification.accounts.models import User
        from verification.review.exports.formats import FORMATS
        from verification.review.sign_offs import sign_off

        client, editor = client_of("editor"), User.objects.get()
        print("| Job | Claims | CPU, median | Queries | Size |\n|---|---|---|---|---|")
        for claims in (1, 50):
            multiply(check := real_check(PAGES), claims)
            typed, url = write_up(check, editor), f"/review/{check.pk}/"
            report("review screen", claims, client, url)
            report("write-up screen", claims, client, f"{url}write-up/")
            report("panel", claims, client, f"{url}panel/")
            once("preview", claims, client.post, f"{url}preview/", typed)
            labels = {claim.lineage: "False" for claim in check.claims.all()}
            once(
                "sign-off", claims, sign_off, editor, check, labels, "A benchmark.", check.revision
            )
            for name in FORMATS:
                report(name, claims, client, f"{url}export/{name}/")


if __name__ == "__main__":
    main()
