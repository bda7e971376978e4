"""JSON Lines, and JSON documents of any size that hold a list of objects."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from decimal import Decimal
from typing import IO, Any

import ijson

from verification.engine.files.file_problems import FileError, Problem
from verification.engine.files.rows import MAX_DEPTH, MAX_ROW_CHARACTERS, Row, column_namer
from verification.engine.files.streams import has_bad_bytes


def read_json_lines(lines: Iterable[str], columns: Collection[str]) -> Iterator[Row | FileError]:
    make_row = _row_maker(columns)
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").strip().removesuffix(",")):
            continue
        if has_bad_bytes(line):
            yield FileError(Problem.BAD_BYTES, line=number)
            continue
        try:
            value = json.loads(line, strict=False)
            if line.count("[") + line.count("{") > MAX_DEPTH and _is_too_deep(value):
                raise RecursionError
        except RecursionError:
            yield FileError(Problem.TOO_DEEP, MAX_DEPTH, number)
        except ValueError as error:
            yield FileError(Problem.BAD_JSON, getattr(error, "msg", error), number)
        else:
            yield make_row(number, value)


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        nests = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        level = [member for nest in nests for member in nest]
    return bool(level)


def read_json_document(
    text: IO[str], columns: Collection[str], lists: Collection[str]
) -> Iterator[Row | FileError]:
    source = _Utf8(text)
    make_row = _row_maker(columns)
    number = 0
    try:
        events = ijson.basic_parse(source, multiple_values=True)
        for number, value in enumerate(_members(events, lists), 1):
            source.since_last_row = 0
            yield make_row(number, value)
    except (ijson.JSONError, UnicodeError) as error:
        reason = str(error).partition("\n")[0]
        raise FileError(Problem.BAD_JSON, reason, number + 1) from error


def _row_maker(columns: Collection[str]) -> Callable[[int, object], Row | FileError]:
    """Keys that are no known column stay as they are, for whoever prints the row again."""
    name_of = column_namer(columns)

    def make_row(line: int, value: object) -> Row | FileError:
        if not isinstance(value, dict):
            return FileError(Problem.NOT_AN_OBJECT, line=line)
        fields = {}
        for key, item in value.items():
            name = key if key.startswith("@") else name_of(key)
            fields[name if name in columns and name not in value else key] = item
        return Row(line, fields)

    return make_row


class _Utf8:
    """Text as the bytes that ijson reads."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since_last_row = 0

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size)
        self.since_last_row += len(chunk)
        if self.since_last_row > MAX_ROW_CHARACTERS:
            raise FileError(Problem.ROW_TOO_LONG, f"{MAX_ROW_CHARACTERS:,}")
        return chunk.encode()


Events = Iterator[tuple[str, Any]]


def _members(events: Events, lists: Collection[str]) -> Iterator[object]:
    """What a top-level array holds, or an object's arrays named in `lists`, or else the object."""
    for event, value in events:
        if event == "start_array":
            yield from _elements(events, 1)
        elif event == "start_map":
            fields, is_wrapper = {}, False
            for key in _keys(events):
                event, value = next(events)
                if key in lists and event == "start_array":
                    is_wrapper = True
                    yield from _elements(events, 2)
                else:
                    fields[key] = _value(event, value, events, 2)
            if not is_wrapper:
                yield fields
        else:
            yield value


def _keys(events: Events) -> Iterator[str]:
    for event, key in events:
        if event == "end_map":
            return
        yield key


def _elements(events: Events, depth: int) -> Iterator[object]:
    for event, value in events:
        if event == "end_array":
            return
        yield _value(event, value, events, depth + 1)


def _value(event: str, value: object, events: Events, depth: int) -> object:
    if depth > MAX_DEPTH:
        raise FileError(Problem.TOO_DEEP, MAX_DEPTH)
    if event == "start_array":
        return list(_elements(events, depth))
    if event == "start_map":
        return {key: _value(*next(events), events, depth + 1) for key in _keys(events)}
    # ijson's own `use_float` would refuse a whole file for one very long integer.
    return float(value) if isinstance(value, Decimal) else value
