"""Invented texts: a few written out, and any number generated in made-up writers' styles."""

import random
import tomllib
from pathlib import Path

TEXTS = tomllib.loads((Path(__file__).parent / "texts.toml").read_text(encoding="utf-8"))
_SMALL_WORDS = {
    "en": "the of and to in that but which with for as by also very while upon so we it was",
    "ar": "في من على إلى عن مع لكن قد ثم هذا التي الذي حيث بعد كما أو إن كان هو بين",
    "ur": "کے کی کا میں سے نے کو پر اور ہے ہیں کہ یہ وہ بھی تو لیکن تھا ایک جو",
}


def written_by(writer, piece, language="en", words=420):
    """Writers differ in their small words, commas and pace, and somewhat in their subjects."""
    habits, chance = random.Random(f"writer {writer}"), random.Random(f"{writer} {piece}")
    small = _SMALL_WORDS[language].split()
    liking = [habits.random() ** 4 for _ in small]
    commas, stops = habits.uniform(0.01, 0.2), habits.uniform(0.03, 0.12)
    pool = " ".join(texts.get(language, "") for texts in TEXTS.values()).split()
    subject = habits.sample([word.strip(".,،!?") for word in pool if len(word) > 4], 25)
    found = []
    for _ in range(words // 2):
        mark = chance.choices([",", ".", ""], [commas, stops, 1])[0]
        found += [chance.choices(small, liking)[0], chance.choice(subject) + mark]
    return " ".join(found) + "."


def pieces(writer, count=4, language="en"):
    return [written_by(writer, piece, language) for piece in range(count)]


# The made-up writers take their subjects from these texts, so the first one's are left out here.
_SUBJECTS = {word.strip(".,") for word in written_by(1, 0).split() if len(word) > 5}
BY_ANOTHER = "\n".join(
    " ".join(word for word in TEXTS[kind]["en"].split() if word.strip(".,") not in _SUBJECTS)
    for kind in ("opinion", "report", "profile")
)
