"""A document drawn in a notebook, which may strip scripts and style sheets, and so gets neither."""

from html import escape

from factwhen.chronology.wording import when_in_words
from factwhen.document import Document, Event, Factuality, Timex
from factwhen.views.verdict import verdict

MOST_CHARACTERS = 20_000
_LOOKS = {
    Factuality.FACTUAL: ("✓", "background:#2e9e5b33;text-decoration:underline"),
    Factuality.COUNTERFACTUAL: ("✗", "background:#e0453a33;text-decoration:line-through"),
    Factuality.NON_FACTUAL: ("?", "background:#e6a11744;text-decoration:underline dotted"),
    None: ("∅", "background:#8883"),
}
_DATE = "border:1px solid #3f7fd9"


def draw(document: Document) -> str:
    """Of mentions that overlap, the first is marked."""
    text = document.text[:MOST_CHARACTERS]
    mentions: list[Event | Timex] = [*(document.events or ()), *document.timexes]
    parts, position = [], 0
    for mention in sorted(mentions, key=lambda mention: mention.start):
        if position <= mention.start < mention.end <= len(text):
            parts += [escape(text[position : mention.start]), _mark(document, mention)]
            position = mention.end
    rest = len(document.text) - len(text)
    parts += [escape(text[position:]), f" <i>and {rest:,} more characters</i>" * (rest > 0)]
    key = " &nbsp; ".join(f"{sign} {value or 'no factuality'}" for value, (sign, _) in _LOOKS.items())
    # The classes keep MathJax from reading "$5 to $10" as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap;line-height:1.9">'
        f'{"".join(parts)}</div><div style="opacity:.7;font-size:.85em">{key}</div>'
    )


def _mark(document: Document, mention: Event | Timex) -> str:
    words = document.text[mention.start : mention.end]
    if isinstance(mention, Timex):
        title, style, note = mention.value, _DATE, ""
    else:
        sign, style = _LOOKS[mention.factuality]
        when = when_in_words(document, mention)
        score = [] if mention.score is None else [f"score {mention.score:+.1f}"]
        title = ", ".join([verdict(mention), *score, *when, *(f"cue: {cue.text}" for cue in mention.cues or ())])
        note = f"<sup>{escape(' '.join([sign, ', '.join(when)]).strip())}</sup>"
    return f'<span title="{escape(title)}" style="{style};border-radius:3px;padding:0 2px">{escape(words)}</span>{note}'
