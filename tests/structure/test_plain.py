"""What the model is given to read, and the way back to the text."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwhen import Block, Document
from factwhen.intake import admit
from factwhen.segmentation import sentences_of
from factwhen.structure.plain import plain_words


def plain(text):
    return plain_words(admit(text, lang="en"))[0].text


@pytest.mark.parametrize(
    "marked",
    [
        *(f"It did {mark}not{mark} close." for mark in ("*", "**", "***", "_", "__")),
        "It did **_not_** close.",
        "**It did *not* close.**",
        "*It did **not*** close.",
        "It did n**o**t close.",
        "It did <em>not</em> close.",
        "It did <SPAN style='color:red' class=a>not</SPAN> close.",
        "It did&#32;n&#x6f;t close&period;",
        'It [did not](https://example.org/a_(b) "closed in 2019") close.',
        "It [did not][ref] close.\n\n[ref]: https://example.org/2019/05/04",
        "It did not![a chart of 2019](fall.png) close.",
        "It did not close.[^1]",
        "It did not close<sup>12</sup>.",
        "It did not close. {% include sold.html %}{{< tweet 2019 >}}",
        "It did n&amp;#111;t close.",
        "It did not close\\.",
        "It did not ~~open on Friday~~ close.",
        "It did not <del>open\n\non Friday</del> close.",
        "It did not <!-- `a` <b> opened --> close.",
        "It did not <span hidden>open</span> close.",
        'It did not <span style="display: none">open <span>or</span> sell</span> close.',
        "It did not *368 close.",
        "---\ntitle: Mill sold\ntags:\n  - a\n---\nIt did not close.",
        "\ufeff+++\r\ntitle = 'Mill sold'\r\n+++\r\nIt did not close.",
        "It did not close.\n```python\nserver.crashed()\n\n# it failed\n```",
        "It did not close.\n\n~~~\nit failed\n~~~",
        "It did not close.\n\n    $ mill close --force\n    closed",
        "It did not close.\n\n    if (failed) { restart_all(); }",
        "<style>p {}</style><p>It did not<br>close.</p><pre>it failed</pre><script>if (a<b) fail()</script>",
        "> It did not\n> close.",
        "<s> It did not close. </s>",
        "## It did not close ##",
        "1. [x] It did not close",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markup_is_not_words(marked, line_end):
    assert " ".join(plain(marked.replace("\r", "").replace("\n", line_end)).split()) == "It did not close."


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It wasn&rsquo;t sold &amp; it didn&#39;t close.", "It wasn’t sold & it didn't close."),
        ("It wasn`t sold, didn´t close and wasn`t let.", "It wasn't sold, didn't close and wasn't let."),
        ("It wasnâ€™t sold. Non Ã¨ crollato.", "It wasn’t sold. Non è crollato."),
        ("See https://example.org/2019/05/04/sold, or www.example.org.", "See §, or §."),
        ("Ask <sold@example.org> or closed.2019@example.org (example.org/2019/05).", "Ask § or § (§)."),
        ("`restart 2020-01-01` failed, and <code>kill</code> too.", "§ failed, and § too."),
        ("It wrote /var/log/2020-01-01.log and C:\\crashed\\2020.", "It wrote § and §."),
        ("It was ==not== sold, as a == b and c==d.", "It was not sold, as a == b and c==d."),
        ("It fell![A shot](img/2016-09-23 10-53.png).", "It fell."),
        ("It shut on *13 January 2025* and *20 men* left.", "It shut on 13 January 2025 and 20 men left."),
        ("It is an 1178*1178 agreement for 20*30 feet.", "It is an  agreement for 20*30 feet."),
        ("- `10:32` it failed", "10:32 it failed."),
        ("| 10:32 | it failed \\| hung<br>twice |", "10:32: it failed | hung twice."),
        ("A stray fence:\n```\nrun()\n\nIt closed.", "A stray fence:\n\nIt closed."),
    ],
)
def test_what_is_read_in_place_of_markup(written, read):
    assert plain(written) == read


@pytest.mark.parametrize(
    "text",
    [
        "If a < b and c > d, then a <b and c> d.",
        "It gave 2*3 and 4*5, 2**3 and 4**5, a*b*c, and 2 * 3 * 4.",
        "The flag max_retry_count and the file my_file_name changed.",
        "<John> said that <the mill> closed.",
        "AT&T and R&D; &notanentity; stay.",
        "It cost $5* and $6*, or ~5 to ~6.",
        "He wrote [sic] that it closed.[1][2]",
        "The word `sold' and the word `let' differ, as ``sold'' and ``let'' do.",
        "It ran 24/7 and/or on 03/04/2024, at 5 km/h.",
        "> 500 people fled.",
        "---and then it closed.",
        "A form:\n\n    The tenant (Ms. Reyes) paid under section 12(b) on 3 May.",
        "`` We wo n't sell , '' he said .\n\n- It closed _ at last _ on Friday .\n\n* No *\n\n>> , ha detto .\n\nEnd",
    ],
)
def test_what_only_looks_like_markup_is_untouched(text):
    assert plain(text) == text


def test_a_rule_over_prose_is_no_front_matter():
    assert plain("---\nNote: the mill closed.\nThe owners sold it.\n---\n").split()[-1] == "it."


@pytest.mark.parametrize(
    ("text", "unread", "read"),
    [("It cloxsed.", (6, 7), "It closed."), ("It never\nPage 2\nclosed.", (8, 16), "It never closed.")],
)
def test_what_a_reader_left_unread(text, unread, read):
    assert plain(Document(text, unread=(unread,))) == read


PIECES = [
    *(
        "closed",
        "not",
        "The mill",
        "3 May 2020",
        "10:32",
        "è",
        "😀",
        "a@b.it",
        "http://a.it/b",
        ".",
        ":",
        " ",
        " ",
        " ",
    ),
    *("\n", "\n", "\n\n", "\r\n", "\t", "    ", "\v", "\x1f", "*", "**", "_", "~~", "`", "```", "\\", "|", "---", "# "),
    *(
        "- ",
        "1. ",
        "> ",
        "[",
        "](x)",
        "![",
        "&amp;",
        "&egrave;",
        "<p>",
        "</p>",
        "<br>",
        "<td>",
        "<tr>",
        "<del>",
        "</del>",
    ),
    *("<code>", "</code>", "<!--", "-->", "<blockquote>", "\nFrom: A\nSent: 5 May 2020\n", "On 5 May 2020, A wrote:\n"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=400)
@given(TEXTS, st.lists(st.floats(0, 1), min_size=4, max_size=4), st.booleans())
def test_offsets_always_fit(text, shares, is_given):
    a, b, c, d = (round(share * len(text)) for share in shares)
    document = Document(text, lang="en")
    if is_given:
        document = replace(document, blocks=(Block(min(a, b), max(a, b)),), unread=((min(c, d), max(c, d)),))
    document = admit(document)
    for spans in ([(block.start, block.end) for block in document.blocks], document.unread, sentences_of(document)):
        assert all(x <= y for x, y in pairwise([0, *(offset for span in spans for offset in span), len(text)]))
    words, offsets = plain_words(document)
    for i, character in enumerate(words.text):
        start, end = offsets.back(i, i + 1)
        if character.isalnum():
            assert text[start:end] in (character, "&egrave;")
            assert offsets.forth(start, end) == (i, i + 1)
            assert not any(first <= start < last for first, last in document.unread)
    assert admit(document) == document


@pytest.mark.parametrize(
    "unit",
    ["*a ", "_", "`a ", "[a](", "![a][", "<b a='", "<del>", "<!--", " ", "\n", "a.", "a@", "/a", "\t", ">", " #"],
)
def test_time_is_linear(unit):
    """At this length, a step that is quadratic takes minutes."""
    text = "| It closed " + unit * (150_000 // len(unit)) + "x\nIt opened."
    assert plain(text).endswith("It opened.")
