import textwrap

import pytest

from factwhen import Block, BlockKind, Document
from factwhen.intake import admit
from factwhen.segmentation import sentences_of


def blocks(text):
    return [(block.kind.value, text[block.start : block.end]) for block in admit(text, lang="en").blocks]


def sentences(document):
    document = admit(document, lang="en")
    return [" ".join(document.text[start:end].split()) for start, end in sentences_of(document)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
@pytest.mark.parametrize(
    "expected",
    [
        [("heading", "# Mill"), ("paragraph", "The mill closed.")],
        [("heading", "Senate rejects budget"), ("paragraph", "Lawmakers approved the tax cut on Monday.")],
        [("heading", "Mayor denies that the bridge was sold"), ("paragraph", "The bridge closed on Friday.")],
        [("heading", "Crolla il ponte sul fiume Magra"), ("paragraph", "L'allarme è scattato ieri.")],
        [("heading", "New governor sworn in"), ("paragraph", "On Friday she took the oath.")],
        [("heading", "**What went wrong**"), ("paragraph", "Nobody was paged.")],
        [("heading", "March 3, 2024"), ("paragraph", "Rossi changed the locks.")],
        [("paragraph", "Three things happened:"), ("list_item", "1. it rained"), ("list_item", "2) it snowed")],
        [("list_item", "- 3 March 2021: the mill closed"), ("list_item", "  * it was sold"), ("list_item", "• fine")],
        [("list_item", "a) il ponte chiude"), ("list_item", "b) la strada riapre")],
        [("list_item", "-server crashed"), ("list_item", "-backup restored")],
        [("list_item", "13:01 UTC Canary started"), ("list_item", "13:09 UTC Canary aborted")],
        [("list_item", "10:00 user logged in"), ("list_item", "10:05 server crashed")],
        [("list_item", "[2024-03-05 10:00:01] job started"), ("list_item", "[2024-03-05 10:00:09] job failed")],
        [("list_item", "Mar  5 10:00:01 sshd started"), ("list_item", "Mar  5 10:00:09 sshd stopped")],
        [("list_item", "ore 9.30 arrivano i vigili"), ("list_item", "ore 10 riapre la strada")],
        [("list_item", "1998 – the mill closed"), ("list_item", "2001 – the owners sold it")],
        [("list_item", "Supplier did not deliver"), ("list_item", "Team will move"), ("list_item", "No data lost")],
        [("list_item", "supplier did not deliver"), ("list_item", "server crashed"), ("list_item", "no data lost")],
        [
            ("list_item", "Supplier did not deliver the parts that we ordered"),
            ("list_item", "Server crashed on Monday after the update was made"),
            ("paragraph", "Team will migrate the database on Friday."),
        ],
        [("list_item", "Fornitore non ha consegnato"), ("list_item", "Backup ripristinato ieri")],
        [("table_row", "| 10:00 | it failed |"), ("table_row", "| 10:05 | it restarted |")],
        [("table_row", "mill\tclosed in\t1998"), ("table_row", "quay\tsold in\t2001")],
        [("table_row", "Mill      closed"), ("table_row", "Quay      sold")],
    ],
    ids=lambda expected: expected[0][1][:24],
)
def test_a_line_that_is_a_block(expected, line_end):
    assert blocks(line_end.join(line for _, line in expected)) == [(kind, line.strip()) for kind, line in expected]


@pytest.mark.parametrize(
    "text",
    [
        "The mill closed on\nFriday.",
        "The mill did not\nclose",
        "The owners of the mill said that Mayor\nRossi had resigned.",
        "The mill closed on\n3 March 2021 and was sold.",
        "The mill, which had stood idle since the flood, was sold on March\n3. Nobody had made a better offer for it.",
        "The mill that the two brothers had built beside the old river road\n- and never insured - burned down.",
        "Il ponte è stato chiuso dal\nComune di Aulla.",
        "They never\n\nsold the mill.",
        "    The court finds that the mill was never sold,\n    and that nobody was paid.",
        "- The mill closed after a strike that had lasted since the spring\n  Festival, and was sold",
        "10:32\nThe server crashed",
    ],
)
def test_a_wrapped_sentence_stays_in_one_block(text):
    assert [block for _, block in blocks(text)] == [text.strip()]


@pytest.mark.parametrize("width", range(30, 100, 7))
@pytest.mark.parametrize("name", ["frana.txt", "prose"])
def test_hard_wrapping_changes_no_sentence(root, name, width):
    text = (
        "On 3 March 2021 Mayor Ann Reyes told The Evening Post that Northern Mills Limited had closed at 10:30 on "
        "Friday, 26 February, and that 40 workers had left. Judge Okafor of the Second District Court ruled in May "
        "2022 that the company had never paid them - not even in part - and fined it."
    )
    if name != "prose":
        text = (root / "examples" / name).read_text(encoding="utf-8")
    paragraphs = [" ".join(paragraph.split()) for paragraph in text.split("\n\n")[-3:]]
    wrapped = [textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in paragraphs]
    assert sentences("\n\n".join(wrapped)) == sentences("\n\n".join(paragraphs))


def test_a_headline_over_wrapped_prose():
    story = "Lawmakers approved the tax cut on Monday, after a debate that had run on through the night. " * 3
    assert blocks("Senate rejects budget in late vote\n" + textwrap.fill(story, 60))[0] == (
        "heading",
        "Senate rejects budget in late vote",
    )


def test_rules_and_underlines_are_in_no_block():
    text = "Mill\n====\n\n* * *\n\nTime | Event\n--- | ---\n10:00 | it failed\n\nQuay\n~~~~\nIt sank.\n\nEnd\n~~~\n"
    assert blocks(text) == [
        ("heading", "Mill"),
        ("table_row", "Time | Event"),
        ("table_row", "10:00 | it failed"),
        ("heading", "Quay"),
        ("paragraph", "It sank."),
        ("heading", "End"),
    ]


def test_tags_end_blocks():
    text = (
        "<h1>Mill</h1><p>It closed.</p><ul><li>sold</li><li>burned</li></ul><table><tr>\n<td>1998</td>\n<td>shut</td>"
    )
    assert blocks(text) == [
        ("heading", "Mill"),
        ("paragraph", "It closed."),
        ("list_item", "sold"),
        ("list_item", "burned"),
        ("table_row", "1998</td>\n<td>shut"),
    ]


def test_only_what_a_reader_left_is_inferred():
    text = "mill sold\nit closed\n- a\n- b"
    given = Block(0, 19, BlockKind.HEADING, page=2)
    assert admit(Document(text, blocks=(given,)), lang="en").blocks == (
        given,
        Block(20, 23, BlockKind.LIST_ITEM),
        Block(24, 27, BlockKind.LIST_ITEM),
    )


def test_no_sentence_runs_past_a_given_block_or_ends_at_a_running_header():
    text = "It shut at 3 p.m. Monday was dry. They never\n\nReport, 1 May\n\nsold it."
    document = Document(text, blocks=(Block(0, 17), Block(18, len(text))), unread=((46, 59),))
    assert sentences(document) == ["It shut at 3 p.m.", "Monday was dry.", "They never Report, 1 May sold it."]
