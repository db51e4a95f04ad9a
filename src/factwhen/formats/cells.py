"""A user's text in a cell of a table."""

import re

# A spreadsheet in a semicolon locale starts a cell after a semicolon, whatever the quotes.
_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ \"]*+[=+\-@])")
_NUMBER = re.compile(r"[+-][0-9]+([.,][0-9]+)*([eE][+-]?[0-9]+)?%?")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula. A number with a sign is none."""
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, and UTF-8 cannot."""
    return str(text).encode(errors="backslashreplace").decode()
