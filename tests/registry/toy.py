"""A task that needs no encoder, and invented records for it, in which one word gives the label."""

import json
import random

from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression

from verification.engine.encoders.inference import Encoders
from verification.engine.learning.files import read_model, write_model
from verification.engine.learning.records import Record
from verification.engine.learning.task import Recipe, Task
from verification.engine.tools import Tools
from verification.registry.candidates import train_candidate

TASK = "checkworthy"
# The telling words of each domain: those of checkworthy texts, then of the others.
BUDGET = (["budget", "deficit", "tax"], ["lovely", "thanks", "hello"])
SPORT = (["goals", "scored", "medals"], ["cheers", "hooray", "bravo"])


class ToyRecord(Record):
    text: str
    label: str | None = None


class ToyTask(Task):
    name = TASK
    labels = ("checkworthy", "other")
    positive = "checkworthy"
    record_type = ToyRecord
    recipes = {"default": Recipe("Words", ("words", "pairs"), lambda: LogisticRegression(C=10))}

    def describe(self, records, groups, tools):
        return (record.text for record in records)

    def matrix(self, model, examples):
        lengths = [{"words": 1, "pairs": 2}[group] for group in model.card.groups]
        hasher = HashingVectorizer(n_features=2**12, ngram_range=(min(lengths), max(lengths)))
        return hasher.transform(examples)

    def measure(self, cases):
        right = [case.golds[0] == case.answers[0].label for case in cases]
        return {"macro_f1": sum(right) / len(right)}  # accuracy, which is far quicker to resample


def rows(domain, count, seed=0, lying=False):
    chance = random.Random(f"{domain}{seed}")
    found = []
    for number in range(count):
        words = [f"w{chance.randrange(300)}" for _ in range(3)] + [
            chance.choice(domain[number % 2])
        ]
        label = ToyTask.labels[(number + lying) % 2]
        found.append(
            {"id": f"{seed}-{number}", "lang": "en", "text": " ".join(words), "label": label}
        )
    return found


def records(*args, **kwargs):
    return [ToyRecord(**row, data_set="invented") for row in rows(*args, **kwargs)]


def as_lines(found):
    return "".join(f"{json.dumps(row)}\n" for row in found).encode()


def trained(found, recipe="default", base=None, ablate=False):
    tools = Tools(Encoders(), {TASK: base} if base else {})
    options = {"ablate": ablate, "terms": {"invented": "Invented"}, "progress": lambda *_: None}
    return read_model(
        write_model(train_candidate(ToyTask(), found, tools, recipe, **options).model)
    )
