"""Measure "Seen before?": its misses, its false matches, and its time on a large desk.

    python -m benchmarks.seen_before FOLDER [--part aside] [--images 100000]

The screenshots are drawn once into FOLDER, with what `screenshots.py` needs. Those of one layout
have the same account, time, counts and photo, and differ only in the words of the post. The
layouts of `--part aside` chose how closely two images must agree, so here the others measure.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from itertools import combinations, cycle, product
from pathlib import Path

from benchmarks.screens import open_desk
from benchmarks.screenshot_images import LAYOUTS, POSTS, Screenshot, draw
from tests.images.invented import passed_on, saved
from verification.engine.images.decoding import decode
from verification.engine.images.files import fingerprint
from verification.engine.images.likeness import are_one, nearest
from verification.engine.images.picture import Leads, Traits
from verification.engine.images.residue import is_among, residue_of

COPIES = {
    "WebP": lambda picture: saved(picture, "WEBP", quality=50, method=0),
    "600 pixels wide, quality 70": lambda picture: passed_on(picture, 600, 70),
    "300 pixels wide, quality 30": lambda picture: passed_on(picture, 300, 30),
    "passed on twice": lambda picture: passed_on(decode(passed_on(picture, 640))[1], 411),
}


def families(folder, part):
    """For each language and layout, every post, and then the first with one figure changed."""
    looks = zip(LAYOUTS[part].items(), cycle(["light", "dark"]))
    for language, ((name, layout), theme) in product(["en", "ar"], looks):
        posts = POSTS[language]
        texts = [*posts["tuning"], *posts["aside"]]
        texts.append(re.sub(r"\d", "9", texts[0], count=1))
        typeface = "Roboto" if language == "en" else "Noto Naskh Arabic"
        like = Screenshot(folder, language, "", posts["names"][0], layout, theme, typeface, 2, 90)
        yield [
            replace(like, path=folder / f"alike-{language}-{name}-{at}.jpg", text=text, photo=1)
            for at, text in enumerate(texts)
        ]


def print_of(body):
    return fingerprint(decode(body)[1].convert("L"))


def is_near(one, other):
    return bool(nearest(one[0], other[0], 1))


def matches(one, other):
    return is_near(one, other) and are_one(one[1], other[1])


def stays_out(erased, other):
    """A desk's own key is secret. This one is fixed, so that the figures repeat."""
    return is_among(residue_of(other[1], b"key"), [residue_of(erased[1], b"key")])


def measure_matches(groups):
    """Prints the shares, and returns each family's fingerprints."""
    counts, prints = {}, []
    for shots in groups:
        *posts, altered = (print_of(shot.path.read_bytes()) for shot in shots)
        prints.append(posts)
        for pair in combinations(posts, 2):
            counts.setdefault("different posts, near by hash", []).append(is_near(*pair))
            counts.setdefault("different posts, matched", []).append(matches(*pair))
            counts.setdefault("different posts, refused as erased", []).append(stays_out(*pair))
        counts.setdefault("one figure changed, matched", []).append(matches(posts[0], altered))
        counts.setdefault("one figure changed, refused", []).append(stays_out(posts[0], altered))
        for shot, original in zip(shots[:4], posts, strict=False):
            picture = decode(shot.path.read_bytes())[1]
            for name, copy in COPIES.items():
                pair = original, print_of(copy(picture))
                counts.setdefault(f"copies found, {name}", []).append(matches(*pair))
                counts.setdefault(f"copies refused as erased, {name}", []).append(stays_out(*pair))
    for name, hits in counts.items():
        print(f"{name}: {sum(hits)} of {len(hits)}")
    return prints


def fill(author, prints, count):
    """Each check has one image. Their hashes crowd around the real ones, as in one app's layout."""
    from django.db import transaction
    from django.utils import timezone

    from verification.checks.models import Check, StoredPage
    from verification.checks.store.packed_json import pack

    chance, earlier = random.Random(0), timezone.now() - timedelta(days=1)
    packed = [(int(h, 16), pack(Traits, Traits(780, 1688, Leads(), grey))) for h, grey in prints]
    checks, pages = [], []
    for number in range(count):
        bits, traits = packed[number % len(packed)]
        if number >= len(packed):
            bits ^= sum(1 << bit for bit in chance.sample(range(256), chance.randint(8, 40)))
            traits = chance.choice(packed)[1]
        checks.append({"id": f"{number:032x}"})
        pages.append(
            {"in_check_id": f"{number:032x}", "image_hash": f"{bits:064x}", "packed_traits": traits}
        )
    with transaction.atomic():
        insert(Check(author=author, created_at=earlier), checks)
        insert(StoredPage(), pages)


def insert(model, changes):
    """Copies of an unsaved row, in SQL because the ORM would take a minute."""
    from django.db import connection

    usual = {
        field.column: field.get_db_prep_save(field.pre_save(model, True), connection)
        for field in model._meta.concrete_fields
    }
    columns, places = ", ".join(f'"{name}"' for name in usual), ", ".join(["%s"] * len(usual))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})",
            ([*(usual | change).values()] for change in changes),
        )


def measure_time(prints, count):
    from verification.accounts.models import User
    from verification.checks.images.seen_before import seen_before
    from verification.checks.models import Check, StoredPage

    author = User.objects.create_user("ana")
    fill(author, prints, count)
    latest, times = Check.objects.create(author=author), []
    for page in StoredPage.objects.order_by("pk")[: len(prints) : 4]:
        earlier, page.in_check = page.in_check, latest
        began = time.process_time()
        sightings = seen_before(page, author)
        times.append(1000 * (time.process_time() - began))
        assert earlier in [sighting.check for sighting in sightings]
    print(f"{count} images: median {statistics.median(times):.0f} CPU ms, most {max(times):.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["tuning", "aside"], default="tuning")
    parser.add_argument("--images", type=int, default=100_000, help="0 leaves the timing out")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    groups = list(families(options.folder, options.part))
    draw([shot for shots in groups for shot in shots if not shot.path.exists()])
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        prints = [one for family in measure_matches(groups) for one in family]
        if options.images:
            measure_time(prints, options.images)


if __name__ == "__main__":
    main()
