"""However badly the labeller cuts a statement, it keeps what denies or doubts its event, and adds no word."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwhen import Document, Participant, Role
from factwhen.corpora.marked import parse_marked
from factwhen.roles.statements import statement_of

GUARDED = [
    ("en", "On Monday the minister did not [resign|cn-] from the board.", "not"),
    ("en", "The minister didn't [resign|cn-], aides said.", "didn't"),
    ("en", "Nobody in the depot, which was shut, [paid|cn-] the fine.", "Nobody"),
    ("en", "The bank may, the report says, [close|sf+] two branches.", "may"),
    ("en", "The boiler should have been shipped, installed and [tested|cn-] by June.", "should"),
    ("en", "It was never said that the pipe [leaked|un+] at all.", "never"),
    ("en", "The crew could not, despite the hour, [repair|cn-] the pump.", "could not"),
    ("en", "The crew failed to [repair|cn-] the pump.", "failed"),
    ("en", "The [merger|cn-] of the two firms, long awaited, never took place.", "never"),
    ("en", "[Fever|cn-] after the operation: none.", "none"),
    ("en", "The inspectors [found|cn-] no trace of gas.", "no"),
    ("en", "If it had rained we would not have [gone|cn+] to the coast.", "would not"),
    ("it", "Ieri il sindaco non ha ancora [firmato|cn-] l'ordinanza.", "non"),
    ("it", "Nessuno, in paese, ha [pagato|cn-] la multa.", "Nessuno"),
    ("it", "Secondo i tecnici l'argine potrebbe presto [cedere|sf+] a valle.", "potrebbe"),
    ("it", "L'imputato avrebbe poi [nascosto|sn+] le fatture.", "avrebbe"),
    ("it", "Il [voto|cn-], atteso da mesi, non si è tenuto.", "non"),
]


def statement(document, subject, run):
    text = document.text
    return statement_of(document, document.events[0], (0, len(text)), subject, run, lambda span: text[slice(*span)])


def span(document, words):
    return words and re.search(re.escape(words), document.text).span()


@pytest.mark.parametrize(("lang", "line", "kept"), GUARDED)
@settings(max_examples=30)
@given(data=st.data())
def test_no_cut_drops_a_negation_or_a_modal_or_adds_a_word(lang, line, kept, data):
    document = parse_marked(line, lang, "test")
    (event,), words = document.events, [found.span() for found in re.finditer(r"\w+", document.text)]
    before = [word for word in words if word[0] <= event.start]
    first, last = data.draw(st.sampled_from(before)), data.draw(st.sampled_from(words[len(before) - 1 :]))
    subject = data.draw(st.none() | st.sampled_from(before))
    said = statement(document, subject, (first[0], last[1]))
    assert re.search(rf"\b{kept}\b", said)
    assert event.text in said
    assert set(re.findall(r"\w+", said)) <= set(re.findall(r"\w+", document.text))


@pytest.mark.parametrize(
    ("line", "subject", "run", "expected"),
    [
        (
            "The mayor did not speak, but [signed|cn+] the order.",
            "The mayor",
            "signed the order",
            "The mayor signed the order",
        ),
        ("The barge, which was not insured, [sank|cn+] today.", "The barge", "sank", "The barge sank"),
        ("He may not know that the bank [closed|cn+] early.", None, "the bank closed", "the bank closed"),
        ("In May the bank [closed|cn+] a branch.", None, "the bank closed a branch.", "the bank closed a branch"),
        ('She [called|cn+] it "a disgrace, and worse".', None, 'She called it "a disgrace', "She called it a disgrace"),
    ],
)
def test_a_fact_leaves_out_what_does_not_govern_it(line, subject, run, expected):
    document = parse_marked(line, "en", "test")
    assert statement(document, span(document, subject), span(document, run)) == expected


@pytest.mark.parametrize(
    ("text", "mention", "expected"),
    [
        ("he forged it", "he", "Mr. Dunn forged it"),
        ("the clerk forged it", "the clerk", "Mr. Dunn forged it"),
        ("I forged it", "I", "I forged it"),
        ("his forged note", "his", "his forged note"),
        ("he's forged it", "he", "he's forged it"),
    ],
)
def test_a_subject_gives_way_to_its_name_where_the_line_stays_whole(text, mention, expected):
    (event,) = parse_marked(text.replace("forged", "[forged|cn+]"), "en", "test").events
    agent = Participant(Role.AGENT, 0, len(mention), mention, name="Mr. Dunn")
    assert (
        statement(Document(text, lang="en", events=(replace(event, participants=(agent,)),)), None, (0, len(text)))
        == expected
    )
