"""The records of JSON Lines, and of a JSON file that is an array or one object."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from typing import Any

from factwhen.errors import FactwhenError, reading
from factwhen.formats.results import Record
from factwhen.readers.fields import Columns, Records, from_keys
from factwhen.readers.streams import UNDECODED, decoded, lines_of, read_whole

MAX_DEPTH = 100
MAX_ARRAY_BYTES = 250_000_000
"""An array is held in memory. JSON Lines stream, and have no such limit."""
_VALUE = re.compile(r"\S")
_TOO_DEEP = f"broken JSON: nested too deeply (the limit is {MAX_DEPTH}), or a number is too long"


def finite(written: str) -> float | None:
    """Python writes NaN for a missing value, but JSON has no such thing, so it could not be written back."""
    return float(written) if math.isfinite(float(written)) else None


_DECODER = json.JSONDecoder(parse_constant=finite, parse_float=finite)


@contextmanager
def _parsing(hint: str = "") -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " * (not hint)
        raise FactwhenError(
            f"broken JSON: {error.msg.removesuffix(' at')} at {line}column {error.colno}{hint}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise FactwhenError(_TOO_DEEP) from error


def parse(text: str) -> Any:
    with _parsing():
        return _DECODER.decode(text)


def as_record(value: Any, columns: Columns = Columns()) -> Record:  # noqa: B008
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [v for x in level for v in (x.values() if type(x) is dict else x if type(x) is list else ())]
        if not level:
            break
    else:
        raise FactwhenError(_TOO_DEEP)
    if not isinstance(value, dict):
        raise FactwhenError('each record must be a JSON object, such as {"text": "..."}')
    return from_keys(value, columns)


def read_jsonl(file: BufferedReader, columns: Columns) -> Records:
    """One record a line; or an array, or indented objects, saved under this format's name."""
    first, _, rest = _head(file).partition("\n")
    is_array = re.match(r'\[\s*([{"]|$)', first) and not (first.rstrip().endswith("]") and rest.strip())
    if is_array or (first.strip() == "{" and rest.lstrip().startswith('"')):
        return _whole(file, columns)
    return _lines(file, lambda value: as_record(value, columns))


def read_json(file: BufferedReader, columns: Columns) -> Records:
    """An array of records or of texts, bare or as an object's only list; one record; or JSON Lines."""
    head = _head(file)
    if re.match(r"\{.*\n\s*\{|\{.*\}\s*\n\s*[^\s,\]}]", head) and not re.match(r".*[\[,:]\s*\n", head):
        return read_jsonl(file, columns)
    if head.startswith("{") and "\n" not in head and len(head) > 50_000:  # its first line is longer than the glance
        return _unwrapped(_lines(file, lambda value: value), columns)
    return _whole(file, columns)


def _head(file: BufferedReader) -> str:
    return file.peek().decode(json.detect_encoding(file.peek()[:4]), "ignore").lstrip()


def _lines(file: BufferedReader, record_of: Callable[[Any], Any]) -> Records:
    for number, line in enumerate(lines_of(file, newline="\n"), 1):
        try:
            if isinstance(line, FactwhenError):
                raise line
            if stray := UNDECODED.search(line):
                raise FactwhenError(f"not UTF-8 at column {stray.start() + 1}; save JSONL as UTF-8")
            if line := line.lstrip("\ufeff").strip():
                with _parsing(" (JSONL holds one whole object a line)"):
                    value = _DECODER.decode(line)
                yield str(number), record_of(value)
        except FactwhenError as error:
            yield str(number), error


def _whole(file: BufferedReader, columns: Columns) -> Records:
    data = read_whole(file, MAX_ARRAY_BYTES)
    with reading("JSON"):
        text = decoded(data.decode(json.detect_encoding(data), "surrogateescape")).strip()
    return _items(text, columns) if text.startswith("[") else _unwrapped(_values(text), columns)


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """One after another, as jq writes them. Each goes by the line on which it starts."""
    line, start = 1, 0
    while start < len(text):
        with _parsing():
            value, end = _DECODER.raw_decode(text, start)
        yield str(line), value
        end = following.start() if (following := _VALUE.search(text, end)) else len(text)
        line, start = line + text.count("\n", start, end), end


def _unwrapped(records: Records, columns: Columns) -> Records:
    for place, value in records:
        if items := _wrapped_in(value, columns):
            yield from ((f"item {number}", _item(item, columns)) for number, item in enumerate(items, 1))
        else:
            yield place, value if isinstance(value, FactwhenError) else _item(value, columns)


def _wrapped_in(value: Any, columns: Columns) -> list[Any]:
    """The documents of `{"articles": [...]}`. One article's list of tags is none."""
    if not isinstance(value, dict):
        return []
    lists = [items for items in value.values() if isinstance(items, list)]
    items = lists[0] if len(lists) == 1 else []
    texts = [key.lower() for key in value if isinstance(value[key], str) and columns.has_text([key])]
    if texts == ["message"]:  # an API's answer has one of its own, beside its documents
        return items if any(type(item) is dict and columns.has_text(item) for item in items) else []
    return items if not texts and (len(value) == 1 or any(type(item) is dict for item in items)) else []


def _item(value: Any, columns: Columns) -> Record | FactwhenError:
    try:
        return as_record({"text": value}) if isinstance(value, str) else as_record(value, columns)
    except FactwhenError as error:
        return error


def _items(text: str, columns: Columns) -> Records:
    """Of a damaged array, those before the damage."""
    damage = None
    try:
        items = parse(text)
    except FactwhenError as error:
        items, damage = _before_the_damage(text), error
    number = 0
    for number, item in enumerate(items, 1):
        yield f"item {number}", _item(item, columns)
    if damage:
        raise FactwhenError(f"{damage}; nothing after item {number} was read") if number else damage


def _before_the_damage(text: str) -> Iterator[Any]:
    import ijson

    # Its backend in C refuses whole numbers over 64 bits.
    with suppress(ijson.JSONError, ValueError):
        yield from ijson.get_backend("python").items(text.encode(), "item", use_float=True)
