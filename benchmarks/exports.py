"""Time each export of a signed-off check, with 5 pages and with ten times as many.

python -m benchmarks.exports
"""

import tempfile

from benchmarks.screens import measure, open_desk


def main():
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        from benchmarks.big_desk import client_of, real_check
        from verification.accounts.models import User
        from verification.review.exports.formats import FORMATS
        from verification.review.models import Review
        from verification.review.sign_offs import sign_off

        client = client_of("editor")
        print("| Export | Pages | CPU, median | p95 | Queries | Size |\n|---|---|---|---|---|---|")
        for pages in (5, 50):
            check = real_check(pages)
            Review.objects.create(in_check=check, summary="The bridge is open.")
            labels = {claim.lineage: "False" for claim in check.claims.all()}
            sign_off(User.objects.get(), check, labels, "A benchmark.", check.revision)
            for name in FORMATS:
                urls = [f"/review/{check.pk}/export/{name}/"] * 20
                cpu, p95, queries, size = measure(client, urls)
                figures = f"{cpu:.0f} ms | {p95:.0f} ms | {queries} | {size / 1000:.0f} kB"
                print(f"| {name} | {pages} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
