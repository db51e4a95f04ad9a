"""The readers of participants and sources, on small files written here."""

import pytest

from factwhen import FactwhenError
from factwhen.corpora import splits
from factwhen.corpora.meantime import read_meantime
from factwhen.corpora.overlap import normalise
from factwhen.corpora.registry import CORPORA
from factwhen.corpora.splits import Corpora, splits_of
from factwhen.corpora.ud_italian import files_of
from factwhen.segmentation import sentences_of

FEATURES = {
    "1s": "Number=Sing|Person=1|VerbForm=Fin",
    "3s": "Number=Sing|Person=3|VerbForm=Fin",
    "part": "Tense=Past|VerbForm=Part",
    "inf": "VerbForm=Inf",
    "": "_",
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode())


def conllu(text, words, notes=""):
    """A word is form/tag/parent/relation, and perhaps /lemma/features. "+form" is a token of the next two words."""
    lines, number = [f"{notes}# sent_id = s", f"# text = {text}"], 0
    for word in words.split():
        if word.startswith("+"):
            lines.append("\t".join((f"{number + 1}-{number + 2}", word[1:], *"________")))
            continue
        number += 1
        form, tag, parent, relation, lemma, features = [*word.split("/"), "", ""][:6]
        lines.append(
            "\t".join((str(number), form, lemma or form, tag, "_", FEATURES[features], parent, relation, *"__"))
        )
    return "\n".join(lines) + "\n\n"


def roles(document):
    for event in document.events:
        for mention in (event, *event.participants):
            assert document.text[mention.start : mention.end] == mention.text
    return [(event.text, *(f"{one.role}: {one.text}" for one in event.participants)) for event in document.events]


def skeleton(number, tags, *predicates):
    """A predicate is its position, its roleset and its column."""
    rolesets = {position: roleset for position, roleset, _ in predicates}
    columns = [column.split() for *_, column in predicates]
    rows = (
        " ".join(("f", str(number), str(i), "[WORD]", tag, "*", "-", rolesets.get(i, "-"), *(c[i] for c in columns)))
        for i, tag in enumerate(tags.split())
    )
    return "\n".join(rows) + "\n\n"


def write_ewt(root, name, trees, skeletons):
    write(root / f"ud_ewt/sources/email/{name}.xml.conllu", "".join(trees))
    write(root / f"propbank_ewt/ewt/email/00/{name}.xml.gold_skel", "".join(skeletons))


@pytest.fixture
def ewt(tmp_path):
    trees = [
        conllu("Crash report", "Crash/NOUN/2/compound report/NOUN/0/root"),
        conllu(
            "Ann, a pilot, said that it's sunk in the bay.",
            "Ann/PROPN/6/nsubj ,/PUNCT/4/punct a/DET/4/det pilot/NOUN/1/appos ,/PUNCT/4/punct said/VERB/0/root "
            "that/SCONJ/10/mark +it's it/PRON/10/nsubj 's/AUX/10/aux sunk/VERB/6/ccomp in/ADP/13/case the/DET/13/det "
            "bay/NOUN/10/obl ./PUNCT/6/punct",
        ),
        conllu("Bob is ill.", "Bob/PROPN/3/nsubj is/AUX/3/cop ill/ADJ/0/root ./PUNCT/3/punct"),
        conllu("Cut otherwise", "Cut/VERB/0/root otherwise/ADV/1/advmod"),
        conllu(
            "Oil, he said, leaked",
            "Oil/NOUN/6/nsubj ,/PUNCT/4/punct he/PRON/4/nsubj said/VERB/6/parataxis ,/PUNCT/4/punct leaked/VERB/0/root",
            "# newpar id = 2\n",
        ),
    ]
    skeletons = [
        skeleton(0, "NN NN", (0, "crash.01", "(V*) *")),
        skeleton(
            1,
            "NNP , DT NN , VBD IN PRP VBZ VBN IN DT NN .",
            (5, "say.01", "(ARG0* * * * *) (V*) (ARG1* * * * * * *) *"),
            (8, "have.01", "* * * * * * * * (V*) * * * * *"),
            (9, "sink.01", "* * * * * * * (ARG1*) * (V*) (ARGM-LOC* * *) *"),
        ),
        skeleton(2, "NNP VBZ JJ .", (1, "be.01", "(ARG1*) (V*) (ARG2*) *"), (2, "ill.01", "(ARG1*) * (V*) *")),
        skeleton(3, "VB RB RB", (0, "cut.01", "(V*) * *")),
        skeleton(4, "NN , PRP VBD , VBD", (3, "say.01", "(ARG1*) * (ARG0*) (V*) * (C-ARG1*)")),
    ]
    write_ewt(tmp_path, "a", trees, skeletons)
    write_ewt(tmp_path, "b", trees[2:3], [skeleton(0, "NNP VBZ JJ .", (2, "ill.01", "(ARG1*) * (V*) *"))])
    for split, names in {
        "train": "email/00/a.xml\nemail/00/unlabelled.xml",
        "dev": "email/00/b.xml.conllu",
        "test": "",
    }.items():
        write(tmp_path / f"propbank_ewt/docs/evaluation/ewt.{split}.txt", names)
    return tmp_path


def test_propbank_is_joined_to_the_real_text(ewt):
    (document,) = CORPORA["propbank"].splits["train"](ewt)
    assert document.text == (
        "Crash report\n\nAnn, a pilot, said that it's sunk in the bay. Bob is ill.\n\nOil, he said, leaked"
    )
    assert roles(document) == [
        ("Crash",),
        ("said", "agent: Ann", "content: it's sunk in the bay"),
        ("sunk", "patient: it", "place: the bay"),
        ("is", "patient: Bob"),
        ("ill", "patient: Bob"),
        ("said", "content: leaked", "agent: he"),
    ]
    kinds = [document.meta["kinds"][event.start] for event in document.events]
    assert kinds == ["noun", "verb", "verb", "copula", "adjective", "verb"]
    tree = document.meta["tree"]
    parents = {document.text[start:end]: document.text[slice(*tree[i][:2])] for start, end, i in tree if i >= 0}
    assert (parents["bay"], parents["'s"], parents["Oil"], "leaked" in parents) == ("sunk", "sunk", "leaked", False)


def test_a_dev_sentence_goes_from_propbank_and_the_tree_stays_in_place(ewt, monkeypatch):
    monkeypatch.setattr(splits, "CORPORA", {"propbank": CORPORA["propbank"]})
    (document,) = Corpora(ewt).read("propbank", "train")
    assert [event.text for event in document.events] == ["Crash", "said", "sunk", "said"]
    assert document.text[slice(*document.meta["tree"][-1][:2])] == "leaked"


def test_a_word_that_its_sentence_lacks_is_an_error(ewt):
    write(ewt / "ud_ewt/sources/email/b.xml.conllu", conllu("Bob", "Ann/PROPN/0/root"))
    with pytest.raises(FactwhenError, match="the corpus propbank is damaged"):
        Corpora(ewt).published("propbank", "dev")


@pytest.mark.parametrize(("trained", "other"), [("propbank", "uds-ih2"), ("uds-ih2", "propbank")])
def test_the_two_corpora_of_web_text_keep_out_each_others_sentences(corpora, trained, other):
    def sentences(documents):
        return {normalise(d.text[start:end]) for d in documents for start, end in sentences_of(d)} - {""}

    held_out = sentences(d for split in ("dev", "test") for d in corpora.published(other, split))
    assert len(held_out & sentences(corpora.published(trained, "train"))) > 10
    assert not held_out & sentences(corpora.read(trained, "train"))


def test_the_real_corpora_have_their_sizes(corpora):
    sizes = {
        name: [len(corpora.published(name, split)) for split in splits_of(name)]
        for name in ("propbank", "polnear", "timeset", "ud-italian")
    }
    assert sizes == {
        "propbank": [540, 297, 308],
        "polnear": [840, 84, 84],
        "timeset": [16, 2, 99],
        "ud-italian": [2075, 485],
    }


def write_italian(root, **sentences):
    for split in ("train", "dev", "test"):
        for path in files_of(root, split):
            other = conllu(path.stem, f"{path.stem}/X/0/root")
            write(path, sentences.get(f"{path.parent.name}_{split}", other))


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        (
            "Anna chiude il porto e parte",
            "Anna/PROPN/2/nsubj chiude/VERB/0/root/chiudere/3s il/DET/4/det porto/NOUN/2/obj e/CCONJ/6/cc "
            "parte/VERB/2/conj/partire/3s",
            [("chiude", "agent: Anna", "patient: il porto"), ("parte", "patient: Anna")],
        ),
        (
            "Ugo è fermato dalla polizia",
            "Ugo/PROPN/3/nsubj:pass è/AUX/3/aux:pass/essere/3s fermato/VERB/0/root/fermare/part +dalla da/ADP/6/case "
            "la/DET/6/det polizia/NOUN/3/obl:agent",
            [("fermato", "patient: Ugo", "agent: polizia")],
        ),
        (
            "Si vende la casa",
            "Si/PRON/2/expl:pass vende/VERB/0/root/vendere/3s la/DET/4/det casa/NOUN/2/nsubj",
            [("vende", "patient: la casa")],
        ),
        (
            "Ugo è annegato",
            "Ugo/PROPN/3/nsubj è/AUX/3/aux/essere/3s annegato/VERB/0/root/annegare/part",
            [("annegato", "patient: Ugo")],
        ),
        (
            "Ugo ha parlato",
            "Ugo/PROPN/3/nsubj ha/AUX/3/aux/avere/3s parlato/VERB/0/root/parlare/part",
            [("parlato", "agent: Ugo")],
        ),
        (
            "Dico che Ugo può dormire",
            "Dico/VERB/0/root/dire/1s che/SCONJ/5/mark Ugo/PROPN/5/nsubj può/AUX/5/aux/potere/3s "
            "dormire/VERB/1/ccomp/dormire/inf",
            [("Dico", "content: Ugo può dormire"), ("dormire", "agent: Ugo")],
        ),
        (
            "Ugo decide di restare",
            "Ugo/PROPN/2/nsubj decide/VERB/0/root/decidere/3s di/ADP/4/mark restare/VERB/2/xcomp/restare/inf",
            [("decide", "agent: Ugo", "content: di restare"), ("restare", "patient: Ugo")],
        ),
        (
            "Vedo la nave che affonda",
            "Vedo/VERB/0/root/vedere/1s la/DET/3/det nave/NOUN/1/obj che/PRON/5/nsubj "
            "affonda/VERB/3/acl:relcl/affondare/3s",
            [("Vedo", "patient: la nave"), ("affonda", "patient: la nave")],
        ),
        ("Ugo deve farlo", "Ugo/PROPN/3/nsubj deve/AUX/3/aux +farlo far/VERB/0/root/fare/inf lo/PRON/3/obj", []),
        ("Ugo si dimette", "Ugo/PROPN/3/nsubj si/PRON/3/expl dimette/VERB/0/root/dimettere/3s", []),
        (
            "Ugo tace perché mente",
            "Ugo/PROPN/2/nsubj tace/VERB/0/root/tacere/3s perché/SCONJ/4/mark mente/VERB/2/advcl/mentire/3s",
            [("tace", "agent: Ugo")],
        ),
    ],
)
def test_italian_roles_follow_from_the_tree(tmp_path, text, words, expected):
    write_italian(tmp_path, MarkIT_train=conllu(text, words))
    assert roles(CORPORA["ud-italian"].splits["train"](tmp_path)[0]) == expected


@pytest.mark.parametrize("file", ["PUD_test", "MarkIT_test", "TWITTIRO_test", "ParlaMint_test", "TWITTIRO_dev"])
def test_no_italian_test_sentence_is_trained_on(tmp_path, monkeypatch, file):
    monkeypatch.setattr(splits, "CORPORA", {"ud-italian": CORPORA["ud-italian"]})
    shared, own = (conllu(word, f"{word}/VERB/0/root/{word}/1s") for word in ("Canto", "Ballo"))
    write_italian(tmp_path, MarkIT_train=shared + own, **{file: shared})
    assert [document.text for document in Corpora(tmp_path).read("ud-italian", "train")] == ["Ballo"]


def brat(text, marks, *frames):
    def offsets(words):
        return ";".join(f"{text.index(part)} {text.index(part) + len(part)}" for part in words.split("|"))

    lines = [f"T{i}\tMark {offsets(words)}\t{words}" for i, words in enumerate(marks, 1)]
    return "\n".join([*lines, *(f"E{i}\t{frame}" for i, frame in enumerate(frames, 1)), "#1\tNotes T1\tsure"]) + "\n"


def test_polnear_gives_each_stretch_its_source_and_status(tmp_path):
    text = "“It fell,” Ann Lee, a pilot, said, “at noon.” Bob hopes it floats. It is alleged that he lied."
    marks = [
        "“It fell,”|“at noon.”",
        "Ann Lee, a pilot,",
        "said",
        "Bob",
        "hopes",
        " it floats",
        "is alleged",
        "he lied",
    ]
    frames = ("A:T3 Content:T1 Cue:T3 Source:T2", "A:T5 Source:T4 Cue:T5 Content:T6", "A:T7 Cue:T7 Content:T8")
    folder = tmp_path / "polnear/dev"
    write(folder / "text/paper_2016-03-11_fall.txt", text)
    write(folder / "attributions/paper_2016-03-11_fall_aaaa.ann", brat(text, marks, *frames))
    write(folder / "attributions/paper_2016-03-11_fall_bbbb.ann", "")
    (document,) = CORPORA["polnear"].splits["dev"](tmp_path)
    assert document.date == "2016-03-11"
    assert [(e.text, e.source and text[e.source.start : e.source.end], e.status) for e in document.events] == [
        ("“It fell,”", "Ann Lee", "claimed"),
        ("“at noon.”", "Ann Lee", "claimed"),
        ("it floats", "Bob", "uncertain"),
        ("he lied", None, "claimed"),
    ]


def test_timeset_keeps_the_first_two_arguments(tmp_path):
    text = "Ann sent Bob a letter."
    write(tmp_path / "timeset/dev/a.txt", text)
    write(
        tmp_path / "timeset/dev/a.ann",
        brat(text, ["sent", "Ann", "Bob", "a letter"], "e:T1 ARG1-:T4 ARG2-:T3 ARG0-:T2"),
    )
    (document,) = CORPORA["timeset"].splits["train"](tmp_path)
    assert (roles(document), document.meta) == ([("sent", "agent: Ann", "patient: a letter")], {"only_key": True})


def test_meantime_has_participants_in_the_texts_order(tmp_path):
    words = [(0, "Acme"), (0, "sold"), (0, "two"), (0, "jets"), (0, "here"), (1, "Today")]
    marks = {"EVENT_MENTION": [[1]], "ENTITY_MENTION": [[0], [2, 3], [4]]}
    anchored = [(tag, tokens) for tag, mentions in marks.items() for tokens in mentions]
    parts = [f'<token t_id="{i}" sentence="{sentence}">{word}</token>' for i, (sentence, word) in enumerate(words)]
    parts.append("<Markables>")
    for i, (tag, tokens) in enumerate(anchored):
        parts += [f'<{tag} m_id="{i}">', *(f'<token_anchor t_id="{token}"/>' for token in tokens), f"</{tag}>"]
    parts.append("</Markables><Relations>")
    for role, target in (("Argm-LOC", 3), ("Arg1", 2), ("Arg2", 2), ("Arg0", 1)):
        parts.append(
            f'<HAS_PARTICIPANT sem_role="{role}"><source m_id="0"/><target m_id="{target}"/></HAS_PARTICIPANT>'
        )
    write(tmp_path / "meantime/en/corpus_apple/1_a.xml", f"<Document>{''.join(parts)}</Relations></Document>")
    expected = [("sold", "agent: Acme", "patient: two jets", "place: here")]
    assert roles(*read_meantime(tmp_path, "en", ("apple",))) == expected
