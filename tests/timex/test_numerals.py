import pytest

from factwhen.languages import LANGUAGES
from factwhen.timex.numerals import read_numeral


@pytest.mark.parametrize(
    ("lang", "words", "expected"),
    [
        ("en", "twenty five years", (25, False, 2)),
        ("en", "twenty first", (21, True, 2)),
        ("en", "sixtieth", (60, True, 1)),
        ("en", "two thousand and five", (2005, False, 4)),
        ("en", "nineteen hundred and twelve", (1912, False, 4)),
        ("en", "one hundred and then", (100, False, 2)),
        ("en", "nineteen seventy two", (19, False, 1)),
        ("en", "twenty twenty", (20, False, 1)),
        ("en", "two and three", (2, False, 1)),
        ("en", "first five", (1, True, 1)),
        ("en", "tenant", None),
        ("it", "ventitre", (23, False, 1)),
        ("it", "ventotto", (28, False, 1)),
        ("it", "centottantuno", (181, False, 1)),
        ("it", "millenovecentosettantadue", (1972, False, 1)),
        ("it", "duemila ventiquattro", (2024, False, 2)),
        ("it", "ventitreesimo", (23, True, 1)),
        ("it", "dodicesima", (12, True, 1)),
        ("it", "venti secondi", (20, False, 1)),
        ("it", "settembre", None),
        ("it", "duedue", None),
    ],
)
def test_the_longest_number(lang, words, expected):
    assert read_numeral(words.split(), LANGUAGES[lang]) == expected
