import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwhen import Document
from factwhen.model.folder import DEFAULT, read_tokenizer
from factwhen.model.windows import CONTEXT, LONGEST, plan_windows, tokenise, window_at


@pytest.fixture(scope="module")
def tokenizer():
    return read_tokenizer(DEFAULT)


@settings(max_examples=25)
@given(st.lists(st.integers(1, 400), min_size=1, max_size=6))
def test_every_word_is_answered_for_once(tokenizer, lengths):
    words = tokenise(Document(" ".join("Rain " + "unremittingly " * n + "fell." for n in lengths)), tokenizer)
    windows = plan_windows(words, tokenizer)
    assert [word for window in windows for word in window.words] == words
    for window in windows:
        assert len(window.ids) <= LONGEST + 2 * CONTEXT + 2
        assert list(window.ids[window.bounds[0] : window.bounds[-1]]) == [i for word in window.words for i in word.ids]


def test_a_window_sees_the_end_of_the_one_before(tokenizer):
    first, second, *_ = plan_windows(tokenise(Document("The old mill burned down again. " * 40), tokenizer), tokenizer)
    assert list(second.ids[1 : second.bounds[0]]) == list(first.ids[-1 - CONTEXT : -1])


def test_a_given_span_stays_in_one_window(tokenizer):
    words = tokenise(Document("The old mill burned down again. " * 40), tokenizer)
    border = plan_windows(words, tokenizer)[1].words[0].start
    windows = plan_windows(words, tokenizer, keep=[(border - 10, border + 10)])
    assert window_at(windows, border - 10) == window_at(windows, border + 9)


def test_without_context_a_window_is_its_sentence_alone(tokenizer):
    def windows(text):
        planned = plan_windows(tokenise(Document(text, lang="en"), tokenizer), tokenizer, context=False)
        return [list(window.ids) for window in planned]

    assert windows("Nobody came. The mill burned down.") == windows("Nobody came.") + windows("The mill burned down.")


@pytest.mark.parametrize(
    ("lang", "written", "read"),
    [
        ("it", "IL SINDACO FIRMERÀ A CASA DOMANI.", "Il sindaco firmerà a casa domani."),
        ("it", "E' CROLLATO L'ARGINE.", "È crollato l'argine."),
        ("it", "ULTIMORA: il sindaco FIRMERÀ domani.", "ULTIMORA: il sindaco firmerà domani."),
        ("en", "THE BANK DIDN'T CLOSE.", "The bank didn't close."),
    ],
)
def test_capitals_are_read_as_plain_words(tokenizer, lang, written, read):
    def pieces(text):
        words = tokenise(Document(text, lang=lang), tokenizer)
        return [tokenizer.id_to_token(i) for word in words for i in word.ids]

    assert pieces(written) == pieces(read)


def test_an_abbreviation_keeps_its_capitals(tokenizer):
    words = tokenise(Document("The US told us so.", lang="en"), tokenizer)
    assert words[1].ids != words[3].ids
