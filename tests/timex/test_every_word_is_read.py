"""Expressions made of the grammar's parts, in any order. If one has a value, each of its words bears on it."""

import random
import re
from datetime import date, datetime

import pytest

from factwhen import Document, Timex, TimexType
from factwhen.languages import LANGUAGES
from factwhen.timex.parser import parse
from factwhen.timex.reading import read_dates
from factwhen.timex.resolution import Context, resolve

# A slot lists words that differ in meaning. Left out are the parts that a value may hold without showing them: the
# weekday of "a Monday in 2019", and what is shorter than a day beside a longer offset.
PARTS = {
    "en": [
        "<2019|2021>", "<nineteen|eighteen> <seventy-two|eighty-five>", "<March|July>", "<5|17> <March|July>",
        "<March|July> <5th|17th>", "the <fifth|twenty-first>", "<last|next> <year|month|week>", "<yesterday|tomorrow>",
        "<two|five> <years|months|weeks|days>", "<three|11> <months|weeks|days> <ago|hence>",
        "in <two|five> <years|weeks>", "<two|five> <weeks|days> <before|after>", "the <second|fourth> <month|quarter>",
        "the <second|third> <week|day>", "the <12th|19th> century", "<Christmas|Easter|Black Friday>", "the eve",
        "at <seven|nine> <fifteen|forty> <am|pm>", "<09:15|14:40> <-0800|+0100|UTC>", "<20|35> minutes <to|past>",
        "<2|5><am|pm>", "<noon|midnight>",
    ],
    "it": [
        "<2019|2021>", "<marzo|luglio>", "il <5|17> <marzo|luglio>", "il <sei|ventuno>", "<ieri|dopo domani>",
        "<anno|mese> <scorso|prossimo>", "<due|cinque> <anni|mesi|giorni>", "<tre|11> <mesi|settimane|giorni> fa",
        "tra <due|cinque> <anni|settimane>", "<due|cinque> <settimane|giorni> <prima|dopo>",
        "il <terzo|quarto> <mese|trimestre>", "il <XII|XIX> secolo", "<Natale|Pasqua>", "la <vigilia|antivigilia>",
        "alle <sette|nove> <e|meno> <dieci|venti>", "alle <09:15|14:40> <-0800|+0100>",
    ],
}  # fmt: skip
JOINTS = {"en": [" ", " ", " of ", " and "], "it": [" ", " ", " di ", " e "]}
SLOT = re.compile(r"<([^>]*)>")
DAYS = [datetime(2024, 3, 13, 10), datetime(2023, 9, 1, 10), datetime(2022, 12, 30, 10)]


def expressions(lang, count):
    """Each as its template and the words chosen for its slots."""
    chance = random.Random(0)
    for _ in range(count):
        first, *others = chance.sample(PARTS[lang], chance.randint(1, 3))
        template = first + "".join(chance.choice(JOINTS[lang]) + part for part in others)
        slots = [slot.split("|") for slot in SLOT.findall(template)]
        yield SLOT.sub("{}", template), slots, [chance.choice(slot) for slot in slots]


def values(text, lang):
    """On several days, since two expressions can agree on one by chance."""
    operations = parse(text, LANGUAGES[lang], TimexType.DATE)
    found = (resolve(operations, Context(today=now.date(), now=now)) for now in DAYS)
    return [resolved and resolved.value for resolved in found]


@pytest.mark.parametrize("lang", PARTS)
def test_another_word_gives_another_value(lang):
    read, unread = 0, []
    for template, slots, words in expressions(lang, 2500):
        found = values(template.format(*words), lang)
        if not found[0] or "X" in found[0]:
            continue
        read += 1
        for i, slot in enumerate(slots):
            others = (template.format(*words[:i], word, *words[i + 1 :]) for word in slot if word != words[i])
            if all(values(other, lang) == found for other in others):
                unread.append((template.format(*words), words[i], found[0]))
    assert read > 500
    assert not unread


@pytest.mark.parametrize("lang", PARTS)
def test_a_span_that_is_kept_has_no_unknown_word(lang):
    chance, kept = random.Random(0), 0
    for template, _, words in expressions(lang, 300):
        tokens = template.format(*words).split()
        tokens.insert(chance.randint(0, len(tokens)), "blorp")
        text = " ".join(tokens)
        document = Document(text, lang=lang, date=date(2024, 3, 13).isoformat(), timexes=(Timex(0, len(text), text),))
        dates = [timex.text for timex in read_dates(document)[0].timexes if timex.type.can_anchor]
        kept += len(dates)
        assert not any("blorp" in words for words in dates)
    assert kept > 100
