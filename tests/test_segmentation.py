import pytest

from factwhen.languages import LANGUAGES
from factwhen.model.spelling import respell
from factwhen.segmentation import split_sentences, split_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Hale left 😀. She stayed.", ["Mr. Hale left 😀.", "She stayed."]),
        ("A headline\r\n\r\nIt was\r\nwrapped.", ["A headline", "It was\r\nwrapped."]),
        ("It shut at 3 p.m. Monday. Then it rained.", ["It shut at 3 p.m. Monday.", "Then it rained."]),
        ("It dates from 753 a.C. in Rome.", ["It dates from 753 a.C. in Rome."]),
        (" \n\n ", []),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in split_sentences(text, LANGUAGES["en"])] == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "We didn't go.", "We|did|n't|go|."),
        ("it", "L'auto e' ferma", "L|'|auto|e'|ferma"),
        ("it", "dice 'basta' e andra' via", "dice|'|basta|'|e|andra'|via"),
        ("it", "partira\u0300 presto", "partira\u0300|presto"),
    ],
)
def test_words(lang, text, expected):
    assert "|".join(text[start:end] for start, end in split_words(text, (0, len(text)), LANGUAGES[lang])) == expected


@pytest.mark.parametrize(
    ("lang", "raw", "tokenised"),
    [
        ("en", "“We won’t sell,” Ann’s son said.", "`` We wo n't sell , '' Ann 's son said ."),
        ("it", "L’azienda è «ferma», perché chiuderà.", "L' azienda e' << ferma >> , perche' chiudera' ."),
        ("it", "Aprirà lunedì.", "Aprira\u0300 lunedi\u0300 ."),
    ],
)
def test_raw_and_tokenised_text_reach_the_encoder_alike(lang, raw, tokenised):
    first, second = (
        respell(text, split_words(text, (0, len(text)), LANGUAGES[lang]), LANGUAGES[lang].spelling, len)[0]
        for text in (raw, tokenised)
    )
    assert first == second
