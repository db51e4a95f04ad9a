"""Whole lines that are no prose: front matter, code, and the addresses of Markdown's links."""

import re
from collections.abc import Iterator

from factwhen.document import Span

_FRONT_MATTER = re.compile(
    r"""\ufeff? \s*+ (?P<fence> --- | \+\+\+ ) [ \t]*+ \r?\n
    (?= (?: (?:\#.*+|[ \t\r]*+) \n )*+ [\w"'-]++ [ \t]*+ [:=] )
    (?P<fields> (?: (?! (?P=fence) | \.\.\. )
                    (?: [\w"'.-]++ (?:\ [\w-]++)? [ \t]*+ [:=] .*+ | [ \t\#\[\]-] .*+ | \r? ) \n )*+ )
    (?: (?P=fence) | \.\.\. ) (?= [ \t\r]*+ (?:\n|\Z) )""",
    re.VERBOSE,
)
_FENCE = re.compile(r"^[ \t>]*+(?:[-*] |\d\. )?(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`~\n]*+)$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t\r>]*+(?:\n|\Z)|\Z")
_DEFINITION = re.compile(
    r"""^\ {0,3} \[ (?!\^) [^\[\]\n]{1,200}+ \]: [ \t]*+ (?=[^\s/.#]*+[/.#]\S|\#) \S++
    (?: [ \t]++ (?: "[^"\n]*+" | '[^'\n]*+' | \([^()\n]*+\) ) )? (?= [ \t\r]*+ $ )""",
    re.VERBOSE | re.MULTILINE,
)
_INDENTED = re.compile(r"(?:\A|^[ \t\r]*+\n)(?P<lines>(?:(?: {4}|\t)[ \t]*+\S.*+\n?)++)", re.MULTILINE)
_CODE_WORD = re.compile(r"""[={}]|[a-z]{2}\((?!\w\))|[^\W_]_[^\W_]|^--?[a-z]|::|\);$|^[$|&]+$|^"\w+":""")
_PROMPT = re.compile(r"\$ [a-z./]|>>> |Traceback \(most recent")


def front_matter(text: str) -> re.Match[str] | None:
    """YAML or TOML between fences at the top. A rule above a first paragraph is not taken for it."""
    return _FRONT_MATTER.match(text)


def find_nonprose(text: str) -> list[Span]:
    top = front_matter(text)
    spans = [(top.start("fence"), top.end())] if top else []
    spans += _fenced(text, top.end() if top else 0)
    spans += [found.span() for found in _DEFINITION.finditer(text)]
    indented = (found for found in _INDENTED.finditer(text) if _is_code(found["lines"]))
    return spans + [(found.start("lines"), found.start("lines") + len(found["lines"].rstrip())) for found in indented]


def _fenced(text: str, position: int) -> Iterator[Span]:
    opening: re.Match[str] | None = None
    for line in _FENCE.finditer(text, position):
        if opening is None:
            opening = line if _opens(text, line) else None
        elif line["fence"].startswith(opening["fence"]) and not line["info"].strip():
            yield opening.start(), line.end("fence")
            opening = None
    # Markdown would run it to the text's end, and one stray fence would then silence all that follows.
    if opening and opening["fence"][0] == "`" and (blank := _BLANK_LINE.search(text, opening.end())):
        yield opening.start(), blank.start()


def _opens(text: str, line: re.Match[str]) -> bool:
    """Tildes also underline headings and part scenes."""
    if line["fence"][0] == "`" or re.fullmatch(r" ?[a-z][\w+-]*\s*", line["info"]):
        return True
    above = text[max(0, line.start() - 4) : line.start()].replace("\r", "")
    stands_apart = not above or above.endswith(("\n\n", ":\n"))
    return (
        len(line["fence"]) <= 4 and stands_apart and not (line["info"].strip() or _BLANK_LINE.match(text, line.end()))
    )


def _is_code(lines: str) -> bool:
    """Prose is indented too, so the words must show it."""
    words = [word for word in lines.split() if "://" not in word]
    if not words or words[0] in ("-", "*", "+", "|"):
        return False
    return bool(_PROMPT.match(lines.lstrip())) or 4 * sum(bool(_CODE_WORD.search(w)) for w in words) >= len(words)
