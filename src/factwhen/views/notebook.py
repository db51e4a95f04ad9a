"""A document drawn in a notebook, which may strip scripts and style sheets, and so gets neither."""

from html import escape

from factwhen.chronology.wording import participants_in_words, source_in_words, when_in_words
from factwhen.document import Document, Event, Status, Timex
from factwhen.views.verdict import shown_events, verdict

MOST_CHARACTERS = 20_000
_LOOKS = {
    Status.HAPPENED: ("✓", "background:#2e9e5b33;text-decoration:underline"),
    Status.CLAIMED: ("❝", "background:#a24bd844;text-decoration:underline wavy"),
    Status.PLANNED: ("→", "background:#17a2b833;text-decoration:underline dashed"),
    Status.UNCERTAIN: ("?", "background:#e6a11744;text-decoration:underline dotted"),
    Status.DENIED: ("✗", "background:#e0453a33;text-decoration:line-through"),
    None: ("", "background:#8883"),
}
_DATE = "border:1px solid #3f7fd9"


def draw(document: Document) -> str:
    """Of mentions that overlap, the first is marked."""
    text = document.text[:MOST_CHARACTERS]
    mentions: list[Event | Timex] = [*shown_events(document), *document.timexes]
    parts, position = [], 0
    for mention in sorted(mentions, key=lambda mention: mention.start):
        if position <= mention.start < mention.end <= len(text):
            parts += [escape(text[position : mention.start]), _mark(document, mention)]
            position = mention.end
    rest = len(document.text) - len(text)
    parts += [escape(text[position:]), f" <i>and {rest:,} more characters</i>" * (rest > 0)]
    key = " &nbsp; ".join(f"{sign} {status}" for status, (sign, _) in _LOOKS.items() if status)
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
        sign, style = _LOOKS[mention.status]
        when, source = when_in_words(document, mention), source_in_words(document, mention)
        title = "\n".join(_details(document, mention, when, source))
        notes = [*when, *([f"source: {source}"] if source else [])]
        note = f"<sup>{escape(' '.join([sign, ', '.join(notes)]).strip())}</sup>"
    return f'<span title="{escape(title)}" style="{style};border-radius:3px;padding:0 2px">{escape(words)}</span>{note}'


def _details(document: Document, event: Event, when: list[str], source: str | None) -> list[str]:
    facts: dict[str, str | None] = {
        "status": event.status,
        "statement": event.statement,
        "source": source,
        **{role.value: words for role, words in participants_in_words(document, event).items()},
        "when": ", ".join(when),
        "source's view" if source else "factuality": event.factuality and verdict(event),
        "score": None if event.score is None else f"{event.score:+.1f}",
        "cues": ", ".join(cue.text for cue in event.cues or ()),
    }
    return [f"{name}: {fact}" for name, fact in facts.items() if fact]
