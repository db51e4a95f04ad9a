import io
import warnings

import pytest

from factwhen import FactwhenError
from factwhen.readers.csv import read_csv
from factwhen.readers.fields import Columns
from factwhen.readers.remarks import remark, remarking
from factwhen.readers.streams import decode

STORY = "Il ponte è crollato lunedì. La città riaprirà le scuole, e l’ingegnere non si dimetterà."


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [STORY, "“È…” – €5", "ok 😀", "a\x85b", "al-Qā‘ida", "It fell.\x1a"])
def test_unicode_is_read_exactly_and_without_a_word(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_leaves_the_rest_as_it_was(encoding):
    with pytest.warns(UserWarning, match="not UTF-8"):
        assert decode(STORY.encode(encoding) + b" Costa 5\x80.") == f"{STORY} Costa 5€."


@pytest.mark.parametrize("text", [STORY, "È caduto.", "It wasn’t sold."])
def test_no_damage_to_a_character_passes_in_silence(text):
    data = text.encode()
    damaged = [data[:i] + b"\xff" + data[i + 1 :] for i in range(len(data))]
    damaged += [data[:i] + data[i + 1 :] for i in range(len(data)) if data[i] > 127]
    for each in damaged:
        with pytest.warns(UserWarning, match="not UTF-8"):
            decode(each)


def test_utf_16_that_is_cut_is_refused():
    with pytest.raises(FactwhenError, match="damaged UTF-16"):
        decode(STORY.encode("utf-16")[:-1])


def test_each_line_of_a_table_has_its_own_encoding():
    data = b"id;text\n1;" + STORY.encode("cp1252") + b"\n2;" + STORY.encode() + b"\n3;" + STORY.encode() + b" \x80\n"
    with pytest.warns(UserWarning, match="not UTF-8"):
        texts = [record["text"] for _, record in read_csv(io.BufferedReader(io.BytesIO(data)), Columns())]
    assert texts == [STORY, STORY, f"{STORY} €"]


def test_a_remark_names_its_own_file_once_though_files_are_read_by_turns():
    def records():
        for number in range(2):
            remark("odd")
            yield number

    with warnings.catch_warnings(record=True, action="always") as said:
        assert list(zip(remarking("a", records()), remarking("b", records()), strict=True)) == [(0, 0), (1, 1)]
    assert [str(each.message) for each in said] == ["a: odd", "b: odd"]
