"""Labelled records, and a model's answers to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """What every line of a data set has. Each task adds its own fields."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = ""
    lang: str = ""  # a task detects the language when this is empty
    group: str | None = None  # records that share one stay in one fold
    # Set by whoever reads the file, never taken from it:
    data_set: str = ""  # figures are reported by this name
    folder: str = ""  # where files that the record names are; empty if it may name none


@dataclass(frozen=True)
class Answer:
    label: str
    score: float  # probability of the task's positive label
    extra: Mapping[str, Any] = field(default_factory=dict)  # further output, such as `state`


@dataclass(frozen=True)
class Case:
    """A record's true labels beside the answers: one of each, or one for each page or passage."""

    record: Any
    golds: Sequence[str | None]
    answers: Sequence[Answer]
