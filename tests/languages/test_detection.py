import pytest

from factwhen import FactwhenError
from factwhen.languages.detection import detect_language


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("@airline thanks so much!", "en"),
        ("Thanks so much!!! 😀", "en"),
        ("@renfe love ya", "en"),
        ("RT @jose_garcia: delayed again https://example.es/retraso #nuncamas", "en"),
        ("Las Vegas to San Jose cancelled", "en"),
        ("@trenitalia grazie mille!", "it"),
        ("““buona scuola””", "it"),
        ("Domani piove.", "it"),
    ],
)
def test_a_short_post_is_read(text, lang):
    assert detect_language(text) == lang


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("@airline el tren no ha llegado todavía", "es"),
        ("Der Zug ist gestern nicht angekommen.", "de"),
        ("Il est parti.", "fr"),
        ("Поезд опоздал.", "ru"),
        pytest.param("列车昨天没有到达。", "zh", marks=pytest.mark.xfail(strict=True, reason="refused, but as Korean")),
    ],
)
def test_a_third_language_is_refused(text, lang):
    with pytest.raises(FactwhenError, match=f"seems to be in '{lang}'"):
        detect_language(text)
