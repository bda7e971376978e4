"""What each feature is asked to do through an interface, and the proof that it was done."""

import io
import json
import zipfile

from benchmarks.features.newsroom import COLLEAGUE
from tests.installation import wait_for

CHOOSING, SEEN = "#confirm", "body:has(#live[data-status=done]) #seen-before a"
REPEATS = 3  # of a job that changes nothing, whose first run also loads templates
PAGES = """
from verification.checks.models import Check
print(*Check.objects.get(pk={!r}).pages.exclude(added="").values_list("status", flat=True))
"""


def require_verdicts(room, check, least):
    claims = room.api.read(check)["claims"]
    assert len(claims) >= least, claims
    assert all(claim["verdict"] for claim in claims)
    with_evidence = sum(any(page["label"] for page in claim["pages"]) for claim in claims)
    assert with_evidence >= len(claims) / 2, f"Only {with_evidence} claims have pages."


def require_statements(room, check, words):
    article = room.api.read(check)["article"]
    assert len(article["text"].split()) > 0.9 * words
    assert len(article["statements"]) > words / 200
    return article


def link(way, room, words):
    check = way.check(f"{room.web_url}/link-{words}")
    require_statements(room, check, words)
    require_verdicts(room, check, 3)


def draft(way, room, words):
    room.draft = way.check(room.inputs.text("draft", words), shows=CHOOSING)
    require_statements(room, room.draft, words)


def word_file(way, room, words):
    require_statements(room, way.check(file=room.inputs.docx(words), shows=CHOOSING), words)


def transcript(way, room, words):
    check = way.check(room.inputs.transcript(words), shows=CHOOSING)
    assert all(one["speaker"] for one in require_statements(room, check, words)["statements"])


def ticked(way, room, claims):
    way.confirm(
        check := room.script.check(room.inputs.text("ticked", 300 if claims < 10 else 3000))
    )
    require_verdicts(room, check, claims)


def chosen(way, room, claims):
    way.choose(room.draft, claims)
    require_verdicts(room, room.draft, claims - 1)  # a story may repeat a sentence
    room.checked = room.draft


def batch(way, room, count):
    way.batch(room.inputs.claims(count), room.inputs.batch(count))
    for check in room.api.send("")["items"][:count]:
        require_verdicts(room, check["id"], 1)


def screenshot(way, room, words):
    check = room.api.read(way.check(file=room.inputs.screenshot(words)))
    assert len(check["article"]["text"].split()) > 0.9 * words


def image_text(way, room, words):
    check = room.script.check(file=room.inputs.screenshot(words))
    way.correct_text(check, text := " ".join(room.inputs.text("draft", words).split()[:words]))
    assert room.api.read(check)["article"]["text"] == text


def seen_before(way, room, words):
    room.script.check(file=room.inputs.screenshot(words))
    check = way.check(file=room.inputs.screenshot(words, is_copy=True), shows=SEEN)
    assert room.api.read(check)["image"]["seen_before"]


def scan(way, room, pages):
    check = way.check(file=room.inputs.scan(pages), shows=CHOOSING)
    assert len(room.api.read(check)["scan"]["numbers"]) == pages


def attach(kind, way, room, size):
    check = room.script.check(room.inputs.lines("file")[0].partition(", ")[0])
    way.attach(check, getattr(room.inputs, kind)(size))
    assert room.desk.shell(PAGES.format(check)).strip() == "read"  # the API keeps it confidential


def flags(way, room, words):
    assert way.flags(room.inputs.text("file", words), room.inputs.known_texts()) == 3


def correction(way, room, claims):
    page = room.api.read(room.checked)["claims"][0]["pages"][0]["id"]
    way.exclude(room.checked, page)
    pages = room.api.read(room.checked)["claims"][0]["pages"]
    assert [one["id"] for one in pages if one["excluded"]] == [page]


def sharing(way, room, claims):
    assert room.colleague
    way.share(room.checked, COLLEAGUE)
    assert room.api.send(f"/{room.checked}/shares")["readers"] == [COLLEAGUE]


def on_it(way, room, drafts):
    for claim in (claims := room.inputs.claims(drafts)):
        check = room.colleague.send("", {"input": claim})
        room.colleague.until_done(check)
        room.colleague.send(f"/{check['id']}/shares", {"newsroom": True}, method="PUT")
    for _ in range(REPEATS):
        assert way.on_it(claims[0])


def notices(way, room, count):
    check = room.script.check(room.inputs.claims(1)[0])
    for number in range(count):
        room.colleague.send(f"/{check}/comments", {"note": f"See page {number}."})
    wait_for(lambda: json.loads(room.api.call("/notices"))["count"] >= count)
    for _ in range(REPEATS):
        assert way.notices()


def review(way, room, claims):
    for _ in range(REPEATS):
        assert way.review(room.written_up) >= claims - 1


def sign_off(way, room, claims):
    way.sign_off(room.written_up)
    assert room.api.send(f"/{room.written_up}/review")["state"] == "signed_off"
    room.signed = room.written_up


def export(name, way, room, claims):
    for _ in range(REPEATS):
        content = way.export(room.signed, name)
    if name == "bundle":
        assert zipfile.ZipFile(io.BytesIO(content)).read("trail.jsonl").count(b"\n") > claims
    elif name == "claimreview":
        assert len(json.loads(content)) >= claims - 1
    else:
        assert content.count(b"\n" if name == "csv" else b"Unproven") >= claims - 1


def replay(way, room, claims):
    assert "gives the recorded result" in way.replay(room.checked)


def learning(way, room, claims):
    assert room.signed
    room.candidate = way.learn("stance")
    assert room.candidate[:8] in room.desk.run("models", "list", "stance").stdout


def comparison(way, room, count):
    assert str(count) in way.compare(room.candidate, room.inputs.stances(count))


def evaluation(way, room, count):
    assert str(count) in way.evaluate("stance", room.inputs.stances(count))


def promotion(way, room, claims):
    way.promote(room.candidate, reason := "It has learnt from our own check.")
    assert reason in " ".join(room.desk.run("models", "history", "stance").stdout.split())


def erasure(way, room, claims):
    page = room.api.read(room.signed)["claims"][0]["pages"][0]["id"]
    assert way.erase(room.signed, page, "A court ordered it.")


def new_version(way, room, claims):
    version = way.new_version(room.signed, "A figure was wrong.")
    assert room.api.send(f"/{version}/review")["corrects"] == room.signed


def fact_checks(way, room, count):
    assert way.add_to_library(room.inputs.fact_checks(count)) > 0.95 * count
    room.fact_checks = count


def matching(way, room, count):
    assert room.fact_checks == count
    claim = room.inputs.repeated_claim()
    assert way.match(claim, room.inputs.records("claim", [{"text": claim}]))


def search(way, room, count):
    assert room.fact_checks == count
    for _ in range(REPEATS):
        assert way.search("man")


def documents(way, room, count):
    assert way.add_to_library(room.inputs.documents(count)) > 0.9 * count


def sites(way, room, count):
    assert way.list_sites(room.inputs.sites(count)) > 0.9 * count


def dashboard(way, room, claims):
    assert room.checked
    for _ in range(REPEATS):
        assert "searxng" in way.dashboard().lower()


def trail_screen(way, room, entries):
    room.fill_trail(entries)
    for _ in range(REPEATS):
        assert way.show_trail()


def trail(way, room, entries):
    room.fill_trail(entries)
    assert "The trail is whole" in way.verify_trail()


def backup(way, room, entries):
    room.fill_trail(entries)
    way.back_up(file := room.desk.folder / "backup.zip")
    assert zipfile.is_zipfile(file)


def restore(way, room, entries):
    room.fill_trail(entries)
    if not (file := room.desk.folder / "backup.zip").exists():
        room.desk.run("backup", file)
    assert "The trail is whole" in way.restore(file)
