"""Write the data that the authorship model is trained on, and the authors set aside from it.

python -m benchmarks.authorship DATA OUT

OUT/train gets the files to pass to `factcheck train` beside DATA's PAN sets. A third of the
reporters are left out of those, and OUT/set-aside gets their problems.
Each id begins with the name of its public source, so that the model's card credits it.
"""

import random
import sys
import zlib
from collections import defaultdict
from pathlib import Path

from benchmarks.flag_data import arabic_news, read, sample, web_news, write
from verification.engine.flags.authorship import problems
from verification.engine.flags.authorship.problems import BACKGROUND, DIFFERENT, SAME

POSED = {"lang", "known", "questioned", "label", "group"}


def is_set_aside(author):
    return zlib.crc32(str(author).encode()) % 3 == 0


def is_for_training(author):
    return not is_set_aside(author)


def drawn(samples, name, language, most):
    for problem in problems.draw_problems(samples, language, most):
        yield problem.model_dump(include=POSED) | {"id": name}


def redrawn(data, name, language):
    """More problems from a small set's texts, as far as its problems show who wrote them."""
    lines = [line for line in read(data / "authorship" / name) if line["lang"] == language]
    samples = defaultdict(list)
    for text, writer in problems.writers([problems.AuthorshipRecord(**x) for x in lines]).items():
        samples[str(writer)].append(text)
    return drawn(samples, name, language, 30)


def reporters(data, chosen):
    """The set's own false bylines do not say whose they are, so their writers could not be kept
    from the impostors. These are drawn from the true ones instead."""
    lines = read(data / "authorship/reuters")
    true = [line for line in lines if line["label"] == SAME and chosen(line["group"])]
    chance = random.Random(0)
    for line in true:
        other = chance.choice([x for x in true if x["group"] != line["group"]])
        yield line
        yield line | {"questioned": other["questioned"], "label": DIFFERENT}
    samples = defaultdict(list)
    for story in read(data / "library/reuters"):
        if chosen(number := int(story["author"].split()[-1])):
            samples[str(number)].append(story["text"])
    yield from drawn(samples, "reuters", "en", 7 * len(samples))


def arabic_bylines(data):
    """Without the false bylines that are known to be by a reporter who is set aside."""
    lines = read(data / "authorship/saudi_ar")
    author = {text: line["group"] for line in lines for text in line["known"]}
    author |= {line["questioned"]: line["group"] for line in lines if line["label"] == SAME}
    for line in lines:
        both = line["group"], author.get(line["questioned"], line["group"])
        if all(map(is_for_training, both)):
            yield line


def impostors(lines, language, count, fewest_words, most_characters):
    long = [x for x in lines if x["lang"] == language and len(x["text"].split()) >= fewest_words]
    for line in sample(long, count):
        text = line["text"][:most_characters]
        posed = {"known": [text], "questioned": text, "label": BACKGROUND}
        yield {"id": line["id"], "lang": language, **posed}


def background(data):
    def labelled(name, label):
        return [line for line in read(data / name) if line["label"] == label]

    urdu = labelled("fabrication/urdufake2020", "genuine") + labelled("promotion/core", "neutral")
    # Half of urdufake2020 has lost its full stops, and no desk's articles are like that.
    urdu = [line for line in urdu if line["text"].count("۔") > 3]
    yield from impostors(labelled("promotion/ftd", "neutral"), "en", 120, 700, 7000)
    yield from impostors(web_news(data), "en", 80, 300, 5000)
    yield from impostors(labelled("fabrication/spanish", "genuine"), "es", 40, 300, 7000)
    yield from impostors(arabic_news(data), "ar", 350, 200, 3500)
    yield from impostors(urdu, "ur", 300, 220, 3500)


def main(data, out):
    write(out / "train/reuters", reporters(data, is_for_training))
    write(out / "train/saudi_ar", arabic_bylines(data), measure_only=True)
    write(out / "train/redrawn_en", redrawn(data, "pan13", "en"))
    write(out / "train/redrawn_es", redrawn(data, "pan14_es", "es"))
    write(out / "train/background", background(data))
    write(out / "set-aside/reuters", reporters(data, is_set_aside))
    saudi = read(data / "authorship/saudi_ar")
    write(out / "set-aside/saudi_ar", (x for x in saudi if is_set_aside(x["group"])))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
