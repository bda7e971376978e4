"""Makes cdfb83c.tar.xz: an invented desk as that release left it, its backup, and what it showed.

    git worktree add ../released cdfb83c
    cd ../released && PYTHONPATH=. python ../factcheck-desk/tests/release/make_desk.py

Keep each release's file as it is. This script's history has the one that made b1697de.tar.xz. To
keep the file small, the release's large models are installed with their numbers set to zero, so
the desk's flags mean nothing. The secret key inside signs this invented desk alone.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import django
import numpy as np

from tests.invented_web import InventedWeb

HERE = Path(__file__).resolve().parent
CLAIM = "The Orrin Valley reservoir opened in 2019."
SECOND_CLAIM = "The Orrin Valley reservoir has run dry twice."
REPORT = "The Orrin Valley reservoir opened in 2019, the water board said in its yearly report."
NOTE = "An engineer told us in confidence that the Orrin Valley reservoir was filled in 2019."
SUMMARY = "The water board and a local paper give the same year."
COMMENT = "Ring the board before this goes out."
MINUTES = "The Orrin Valley reservoir has never fallen below half full. Ζήτω. یہ درست ہے۔"
EARLIER = "The Orrin Valley reservoir opened in 2009."
PASTED = "Discover the all-new Verrow Cloud mattress, and sleep as you never have before."
SOURCE = "What the dam keeper told us in confidence"
LIBEL = "The Orrin Valley reservoir and the missing money"
EXPORTS = ("report", "markdown", "json", "csv", "claimreview", "bundle")


def shrink_shipped_models(folder):
    from verification.engine import tools
    from verification.engine.learning.files import read_model, write_model
    from verification.engine.learning.heads import LinearHead

    for path in tools.SHIPPED.glob("*.model"):
        model = read_model(path.read_bytes())
        if path.stat().st_size > 1 << 20:
            heads = {
                name: LinearHead(head.classes, np.zeros_like(getattr(head, "weights", [])))
                for name, head in model.heads.items()
            }
            arrays = {name: np.zeros_like(array) for name, array in model.arrays.items()}
            model = replace(model, heads=heads, arrays=arrays)
        (folder / path.name).write_bytes(write_model(model))
    tools.SHIPPED = folder


def fill(scratch, out):
    """Use the desk, and give the paths at which each person then sees the result."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.test import Client

    from verification.accounts.models import User
    from verification.accounts.tokens import issue_token
    from verification.checks.models import Check
    from verification.checks.run.leases import Lease
    from verification.checks.run.runner import run_check
    from verification.console import job_kinds, model_jobs
    from verification.console.models import ModelJob
    from verification.engine.tasks import get_task
    from verification.flags.runner import assess_text
    from verification.jobs.leases import JobLease
    from verification.library import imports
    from verification.library.models import Import
    from verification.library.site_ratings import SourceRating, overrule
    from verification.registry import data_sets, promotion

    roles = {"ana": "journalist", "bo": "journalist", "eda": "editor", "ada": "admin"}
    users = {name: User.objects.create_user(name, role=role) for name, role in roles.items()}
    tokens = {name: issue_token(user, "making") for name, user in users.items()}

    def ask(name, path, method="post", **body):
        client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {tokens[name]}"})
        data = {} if method == "get" else {"data": body, "content_type": "application/json"}
        reply = getattr(client, method)(f"/api{path}", **data)
        assert reply.status_code < 300, reply.text
        return reply.content and reply.json()

    def checked(claim):
        check = ask("ana", "/checks", input=claim, claimant="The mayor")["id"]
        run_check(check)
        return check, ask("ana", f"/checks/{check}", "get")["claims"][0]

    def revision(check):
        return Check.objects.get(pk=check).revision

    def training():
        job = ModelJob(kind="train", task="stance", recipe="adapt", sources=sources)
        return model_jobs.queue(job, ada)

    (scratch / "minutes.txt").write_text(f"Minutes of the water board\n\n{MINUTES}")
    (scratch / "checks.csv").write_text(f"claim,rating,publisher\n{EARLIER},False,Orrin Facts\n")
    (scratch / "quality.csv").write_text("domain,pc1\norrin-rumours.example,0.1\n")
    call_command("library", "add", scratch / "minutes.txt", scratch / "checks.csv")
    call_command("library", "list", "quality", scratch / "quality.csv")
    overrule("orrin-post.example", SourceRating(0.9), "Corrects its errors.", users["eda"])

    ada = users["ada"]
    rows = "".join(f"Mill {n} is open.,Mill {n} is shut.,refutes\n" for n in range(12))
    rows += "".join(f"Dam {n} is full.,Dam {n} has filled up.,supports\n" for n in range(12))
    file = SimpleUploadedFile("mills.csv", f"claim,text,label\n{rows}".encode())
    sources = [str(data_sets.add(get_task("stance"), file, "Mills and dams", "", ada).pk)]
    trained = training()
    job_kinds.run(JobLease.acquire(ModelJob.objects.all()))
    trained.refresh_from_db()
    promotion.promote(trained.candidate, ada, "It knows our mills.")
    call_command("models", "export", trained.candidate_id, out / "trained.model")

    signed, claim = checked(CLAIM)
    ask("ana", f"/checks/{signed}/claims/{claim['id']}/evidence", title="A call", text=NOTE)
    run_check(signed)
    ask("ana", f"/checks/{signed}/review", "patch", summary=SUMMARY, revision=revision(signed))
    ask("ana", f"/checks/{signed}/send")
    ask("eda", f"/checks/{signed}/comments", note=COMMENT)
    rating = {"rating": "True", "reason": "The report is clear."}
    ask("eda", f"/checks/{signed}/sign-off", **rating, revision=revision(signed))

    article = ask("ana", "/checks", input=f"{SOURCE}\n{CLAIM}", claimant="Ana Ostrander")["id"]
    with patch("verification.checks.run.articles.pick_claims", return_value=[]):  # a zeroed model
        run_check(article)
    ask("ana", f"/checks/{article}/claims", claims=[CLAIM])
    run_check(article)
    pages = ask("ana", f"/checks/{article}", "get")["claims"][0]["pages"]
    [libel] = [page["id"] for page in pages if page["title"] == LIBEL]
    ask("ada", f"/checks/{article}/pages/{libel}/erase", reason="A court order.")
    ask("ana", f"/checks/{article}/review", "patch", summary=SUMMARY, revision=revision(article))
    ask("eda", f"/checks/{article}/sign-off", **rating, revision=revision(article))
    ask("ana", f"/checks/{article}/versions", note="The year was misprinted.")
    correction = Check.objects.get(corrects=article).pk
    ask("ana", f"/checks/{ask('ana', '/checks', input='A slip of the hand.')['id']}", "delete")
    draft, _ = checked(SECOND_CLAIM)
    assess_text(pasted := ask("ana", "/flags", text=PASTED)["id"])

    # Work that the release never finished: of each kind one that runs, or waits, or both.
    running = ask("bo", "/checks", input="The board met.", providers=["library"])["id"]
    Lease.acquire(Check.objects.filter(pk=running))
    ask("bo", "/checks", input="The board has nine members.", providers=["library"])
    ask("bo", "/flags", text=PASTED)
    for name in ("running", "waiting"):
        upload = SimpleUploadedFile(f"{name}.txt", f"This import was {name}.".encode())
        imports.queue_files([upload], "entries", ada)
    JobLease.acquire(Import.objects.all())
    training()
    JobLease.acquire(ModelJob.objects.all())

    note = Check.objects.get(pk=signed).pages.get(confidential=True).pk
    of_checks = [
        *("/checks/", f"/trail/checks/{signed}/", f"/checks/{signed}/pages/{note}/"),
        *(
            path.format(check)
            for check in (signed, draft, article, correction)
            for path in ("/checks/{}/", "/api/checks/{}", "/api/checks/{}/review")
        ),
    ]
    return trained.candidate_id, {
        "ana": [*of_checks, f"/flags/{pasted}/", f"/api/flags/{pasted}"],
        "bo": [
            *of_checks,
            *(f"/api/checks/{c}/export/{name}" for c in (signed, article) for name in EXPORTS),
        ],
        "eda": [
            *(f"/review/{draft}/", "/library/", "/library/?q=reservoir", "/library/imports/"),
            *("/library/1/", "/library/2/", "/library/imports/1/", "/library/sites/"),
        ],
        "ada": [
            *("/admin/", "/admin/models/", "/trail/", "/accounts/users/"),
            *("/admin/models/stance/", "/admin/models/stance/data/", "/admin/data-sets/1/"),
            *("/admin/jobs/1/", f"/admin/versions/{trained.candidate_id}/"),
        ],
    }


def main(scratch):
    out, web = scratch / "desk", InventedWeb()
    web.add(
        "Orrin Valley reservoir opens",
        REPORT,
        "Engineers needed six years to finish the dam, which now supplies eleven villages and "
        "the farms along the lower river.",
    )
    web.add(
        "Five years of the Orrin Valley reservoir",
        "Since it opened in 2019, the Orrin Valley reservoir has never run dry.",
        "Anglers and walkers have made its northern shore a weekend destination, and the "
        "council plans a second car park.",
    )
    web.add(
        LIBEL,
        "Before the Orrin Valley reservoir opened, the treasurer is said to have bought a yacht.",
        "Nobody at the water board would explain where the money for the second sluice had gone.",
    )
    os.environ.update(
        DJANGO_SETTINGS_MODULE="factcheck.settings",
        FACTCHECK_HOME=str(out / "home"),
        FACTCHECK_PROVIDERS="library,searxng",
        FACTCHECK_SEARXNG_URL=web.searxng_url,
        FACTCHECK_ALLOW_NETWORKS="127.0.0.0/8",
    )
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from factcheck.database_setup import prepare

    prepare()
    shrink_shipped_models(scratch)
    model, paths = fill(scratch, out)
    call_command("backup", out / "backup.zip")
    connection.close()
    phrases = [CLAIM, SECOND_CLAIM, REPORT, NOTE, SUMMARY, COMMENT, MINUTES, EARLIER, PASTED]
    phrases += ["The mayor", "Orrin Facts", "orrin-post.example", "Mills and dams", model[:12]]
    phrases += [SOURCE, LIBEL, "The year was misprinted."]
    asked = json.dumps({"paths": paths, "phrases": phrases})
    (out / "asked.json").write_text(asked)
    with tarfile.open(HERE / "cdfb83c.tar.xz", "w:xz", preset=9) as archive:
        archive.add(out, ".")  # first, because looking adds entries to the trail
        seen = subprocess.check_output([sys.executable, HERE / "look.py"], input=asked.encode())
        (scratch / "seen.json").write_bytes(seen)
        archive.add(scratch / "seen.json", "seen.json")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
