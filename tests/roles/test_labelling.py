"""With the shipped model."""

import re

import pytest

from factwhen import Status
from factwhen.languages import language_of

TEXTS = [
    "The minister did not resign, but she may leave in June. Nobody was **arrested**, and it could not be signed.",
    "Mr. Dunn, who ran the depot, never paid the fine. He allegedly forged the receipts and should repay the money.",
    "L'impresa non ha pagato la multa e potrebbe chiudere. Nessuno è stato arrestato, ma lui dovrà testimoniare.",
]


def event(analyzer, text, word):
    (found,) = (own for own in analyzer.analyze(text, date="2024-03-13").events if own.text == word)
    return found


@pytest.mark.parametrize(
    ("text", "word", "parties"),
    [
        (
            "Police arrested the driver in Leeds.",
            "arrested",
            {"agent": "Police", "patient": "the driver", "place": "Leeds"},
        ),
        ("The driver was arrested by the police.", "arrested", {"agent": "the police", "patient": "The driver"}),
        ("The barge sank.", "sank", {"patient": "The barge"}),
        ("The arrest of the driver came late.", "arrest", {"patient": "the driver"}),
        ("Il ladro è stato fermato da due agenti.", "fermato", {"agent": "due agenti", "patient": "Il ladro"}),
        (
            "Mario Verdi è arrivato ieri. Ha firmato il contratto.",
            "firmato",
            {"agent": "Mario Verdi", "patient": "il contratto"},
        ),
    ],
)
def test_participants(analyzer, text, word, parties):
    assert {own.role: own.text for own in event(analyzer, text, word).participants} == parties


@pytest.mark.parametrize(
    ("text", "word", "status", "source"),
    [
        ("According to the complaint, the clerk took the cash.", "took", "claimed", "the complaint"),
        ("Police said that the van crashed into a wall.", "crashed", "happened", "Police"),
        ("The firm denies that the tank leaked.", "leaked", "denied", "The firm"),
        ("The clerk allegedly took the cash.", "took", "claimed", "allegedly"),
        ("Il cassiere ha preso il denaro, sostiene l'accusa.", "preso", "claimed", "l'accusa"),
        ("Edilorsa nega di aver scavato senza permesso.", "scavato", "denied", "Edilorsa"),
        ("The van crashed into a wall.", "crashed", "happened", None),
    ],
)
def test_status_and_source(analyzer, text, word, status, source):
    found = event(analyzer, text, word)
    assert (found.status, found.source and found.source.text) == (status, source)


def test_a_modal_has_no_status(analyzer):
    events = analyzer.analyze("La Regione potrebbe stanziare due milioni. Il ponte è chiuso.").events
    assert [own.text for own in events if own.status and own.text in ("potrebbe", "è")] == []
    assert Status.UNCERTAIN in [own.status for own in events]


def statements_hold(result):
    """Each is made of its document's words, and has any negation or modal among the three words before its event."""
    wording, known = language_of(result).wording, set(re.findall(r"[^\W_]+", result.text))
    guards = re.compile(f"{wording.negations}|{wording.modals}", re.IGNORECASE)
    stops = re.compile(f"{wording.turns}|{wording.joiners}", re.IGNORECASE)
    for own in (event for event in result.events if event.status):
        words = set(re.findall(r"[^\W_]+", own.statement))
        assert words <= known
        assert own.status != Status.CLAIMED or own.source
        before = re.search(r"(?:\b[^\W_]+ ){0,3}\Z", result.text[max(0, own.start - 80) : own.start])[0].split()
        if not any(map(stops.fullmatch, before)):
            assert set(filter(guards.fullmatch, before)) <= words, own.statement
        yield own


def test_statements_keep_their_guards_and_add_no_word(analyzer):
    assert len([own for result in analyzer.pipe(TEXTS) for own in statements_hold(result)]) > 10


def test_the_same_on_real_documents(analyzer, corpora):
    texts = [own.text for lang in ("en", "it") for own in corpora.published(f"documents-{lang}", "dev")[:24:4]]
    assert len([own for result in analyzer.pipe(texts) for own in statements_hold(result)]) > 300
