"""Markup within a block, as the edits that leave its words."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from factwhen.structure.edits import Edit
from factwhen.structure.lines import ENTITY
from factwhen.structure.stamps import STAMP
from factwhen.structure.tags import BREAKING, CELLS, CODE, CODE_SPAN, TAG

THING = "§"
"""It stands in for an address or for code, which a sentence may need as its subject. It can be no event and no date."""
CELL_BREAK = ": "

_URL_REST = r"(?: [^\s<>()\[\]\"|*`]++ | \([^\s<>()]{0,200}+\) )"
_NO_CLOSING_STAR = r"(?! [^*\n]{1,80}+ (?<=\S) \* (?!\d) )"
"""It tells a law report's page, *368, from *13 January 2025*."""
_SPACED_PATH = r"[^()\n]{1,200}? \. (?:png|jpe?g|gif|svg|pdf|md)"
_INLINE = re.compile(
    rf"""
      \\ (?P<escaped>[!-/:-@\[-`{{-~]) | (?P<hard_break>\\)(?=\r?\n)
    | (?<=[^\W\d]) (?P<apostrophe>[´`ʼ′]) (?=[^\W\d])
    | {CODE_SPAN}
    | {TAG}
    | (?P<entity>{ENTITY})
    | (?P<misdecoded> â€[™˜œ\x9d“”¦] | Ã[\xa0¨©¬²¹ˆ€] | Â[\xa0«»°] )
    | (?P<enclosed> < (?: [a-z]{{2,10}}:// | mailto: | [\w.+-]{{1,64}}+@ ) [^\s<>]++ > )
    | (?<![\w@./\\~+-]) (?P<address>
          (?: [a-zA-Z][a-zA-Z0-9+]{{1,9}}:// | www\. | mailto: | data:\w+/ | doi: (?=10\.)
            | (?:[a-z0-9-]++\.){{1,6}}+ (?<=\w\w\.) [a-z]{{2,6}}/ ) {_URL_REST}++
        | [\w.+-]{{1,64}}+ @ [\w-]++ (?:\.[\w-]++)++
        | (?: (?:~|\.\.?)?/ [a-zA-Z_.][\w.-]*+ / | [A-Z]:\\ ) [\w./\\-]++ )
    | (?P<aside> \[\^[\w-]{{1,30}}\]:?
               | (?<!\S) (?: \*\d{{2,4}} {_NO_CLOSING_STAR} | (?P<page>\d{{3,4}})\*(?P=page) ) (?=\s)
               | \{{% [^{{}}\n]{{0,300}}? %\}} | \{{\{{< [^{{}}\n]{{0,300}}? >\}}\}} )
    | (?P<opens> !?\[ )
    | (?P<target> \] (?: \( (?: <[^<>\n]*+> | {_SPACED_PATH} | (?: [^\s()]++ | \([^\s()]*+\) )*+ )
                         (?: \s++ (?: "[^"]{{0,300}}+" | '[^']{{0,300}}+' ) )? \ *+ \)
                       | \[ (?!\d\d?[:/]) [^\[\]\n]{{0,100}}+ \] )? )
    | (?P<run> \*++ | _++ | (?<!~)~~(?!~) | (?<!=)==(?!=) )
    """,
    re.VERBOSE,
)
_HINT = re.compile(r"[\\´`ʼ′<&âÃÂ/@\[*_~]|www\.|==")


def inline_edits(text: str) -> list[Edit]:
    """In order, and without overlap. What is opened and never closed is no markup."""
    edits: list[Edit] = []
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for found in _INLINE.finditer(text) if _HINT.search(text) else ():
        if found["opens"]:
            opened["["].append(found)
        elif found["target"]:
            edits += _link(opened["["].pop(), found) if opened["["] else ()
        elif found["run"]:
            edits += _emphasis(found, opened[found["run"][0]])
        elif (name := (found["name"] or "").lower()) in CODE:
            edits.append(Edit(*found.span()))
            if not found["closes"]:
                opened[name].append(found)
            elif opened[name]:
                edits.append(Edit(opened[name].pop().start(), found.end(), THING))
        else:
            edits += _replaced(found)
    return outermost(edits)


def outermost(edits: list[Edit]) -> list[Edit]:
    """In order, without those that start inside another."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept


def _replaced(found: re.Match[str]) -> Iterator[Edit]:
    start, end = found.span()
    if found["escaped"] or found["hard_break"]:
        yield Edit(start, start + 1)
    elif found["apostrophe"]:
        yield Edit(start, end, "'")
    elif found["code"]:
        # Logs often set the time of an entry as code.
        if start < 12 and not re.search(r"[^\W\d]", found.string[:start]) and STAMP.fullmatch(found["code"]):
            yield from (Edit(start, found.start("code")), Edit(found.end("code"), end))
        else:
            yield Edit(start, end, THING)
    elif name := (found["name"] or "").lower():
        is_gap = name == "br" or name in BREAKING or name in CELLS
        yield Edit(start, end, CELL_BREAK if name in CELLS and not found["closes"] else " " * is_gap)
    elif found["entity"]:
        if (character := html.unescape(html.unescape(found[0]))) != found[0] and ";" not in character[1:]:
            yield Edit(start, end, character)
    elif found["misdecoded"]:
        with suppress(UnicodeError):
            yield Edit(start, end, found[0].replace("â€\x9d", "â€œ").encode("cp1252").decode())
    elif found["address"]:
        yield Edit(start, start + len(found[0].rstrip(".,;:!?'’”»_~")), THING)
    else:
        yield Edit(start, end, THING if found["enclosed"] else "")


def _link(opening: re.Match[str], closing: re.Match[str]) -> list[Edit]:
    """A link leaves its words, and an image nothing. "[sic]" and "[1][2]" are neither."""
    is_citation = (
        closing[0][1:2] == "[" and closing.string[closing.start() - 1].isdigit() and closing[0][2:-1].isdigit()
    )
    if closing[0] == "]" or is_citation:
        return []
    if opening[0] == "![":
        return [Edit(opening.start(), closing.end())]
    return [Edit(*opening.span()), Edit(*closing.span())]


def _emphasis(run: re.Match[str], opened: list[re.Match[str]]) -> list[Edit]:
    """As in Markdown, but a lone asterisk within a word, and any between figures, is arithmetic."""
    before, after = run.string[max(0, run.start() - 1) : run.start()], run.string[run.end() : run.end() + 1]
    if before.isalnum() and after.isalnum() and not (run[0] in ("**", "~~") and before.isalpha() | after.isalpha()):
        return []
    if opened and before.strip() and (before not in '(["“«' or not after.isalnum()):
        opening = opened[-1]
        is_nested = len(opening[0]) != len(run[0]) and not before.isalnum() and after.isalnum()
        if not is_nested:
            if len(opening[0]) <= len(run[0]):
                opened.pop()
            if run[0][0] == "~":
                return [Edit(opening.start(), run.end())]
            # "***" closes two at once.
            outer = [opened.pop()] if opened and len(opening[0]) < len(run[0]) else []
            return [Edit(*mark.span()) for mark in (*outer, opening, run)]
    if after.strip() and len(run[0]) <= 3 and (not before.isalnum() or (len(run[0]) == 2 and after.isalnum())):
        opened.append(run)
    return []
