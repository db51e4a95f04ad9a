"""A data folder in miniature, with invented text in the releases' formats."""

import csv
import io
import json
import random
import tarfile
import zipfile

import pytest

VERBS = {"manage": ("impl_pp_nn", 3, -3), "fail": ("impl_pn_np", -3, 3), "refuse": ("impl_pn", -3, 0)}
VERBS |= {"help": ("impl_pp", 3, 0), "hesitate": ("impl_np", 0, 3), "attempt": ("impl_nn", 0, -3)}
PARTS = ("train", "test", "dev", "train", "test")
NEWS = "Rivers <script>alert(1)</script> flooded after the storm ."


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def table(rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_splits(folder, items):
    """Items are (id, text, event word, label). Three shifts of PARTS put every item in some test set."""
    for shift, suffix in ((0, ""), (1, "___split2"), (2, "___split3")):
        for part in set(PARTS):
            records = [
                {"uID": id, "text": text, "targets": [{"span1": [at := text.split().index(word), at + 1], "label": y}]}
                for i, (id, text, word, y) in enumerate(items)
                if PARTS[(i + shift) % 5] == part
            ]
            write(folder.with_name(folder.name + suffix) / f"{part}.jsonl", "\n".join(map(json.dumps, records)))


def megaveridicality(root, chance):
    rows, items = [], []
    for verb, (_, *usual) in VERBS.items():
        for frame, word in (("to_VPeventive", "do"), ("to_VPstative", "have")):
            for polarity, aux, score in zip(("positive", "negative"), ("did", "didn\\'t"), usual, strict=True):
                answers = [score, chance.choice([-3, 0, 3]), chance.choice([-3, 0, 3])]
                sentence = f"Someone {aux} {verb} to {word} it."
                row = {"list": 0, "presentationorder": len(items), "verb": verb, "frame": frame, "voice": "active"}
                row |= {"polarity": polarity, "conditional": False, "sentence": sentence}
                rows += [row | {"veridicality": ["no", "maybe", "yes"][a // 3 + 1], "exclude": False} for a in answers]
                rows += [row | {"veridicality": "no", "exclude": True}, row | {"veridicality": "", "exclude": False}]
                text = sentence.replace("n\\'t", " n't").replace(".", " .")
                items.append((f"0-{len(items)}", text, word, sum(answers) / 3))
    (root / "megaveridicality").mkdir()
    with zipfile.ZipFile(root / "megaveridicality/mega-veridicality-v2.zip", "w") as archive:
        archive.writestr("mega-veridicality-v2/mega-veridicality-v2.csv", table(rows))
    write_splits(root / "jiang2021/MV2/mv2", items)
    entries = [f"{verb}\tV-SUBJ-XCOMPinf\t{kind}\t" for verb, (kind, *_) in VERBS.items()]
    write(root / "signatures/karttunen/simple-implicatives.txt", "\n".join(entries))
    write(root / "signatures/karttunen/XLEADJ-COMP.txt", "vexed\tADJ-COMP\tfact_p\rwary\tADJ-COMP\tnoimpl")


def commitmentbank(root, chance):
    rows, items = [], []
    for i in range(61):
        verb, sign = chance.choice([("think", -1), ("know", 1)])
        ratings = [sign * chance.randint(1, 3) for _ in range(4)] + [0] * (1 if i < 60 else 2)
        text = f"= Lock {i} . I do n't {verb} that the barge sank ."
        row = {"uID": f"BNC-{i}", "Reponses": ", ".join(map(str, ratings)), "sentence1": text, "Verb": verb}
        row |= {"Verb_raw": verb, "VerbID": 3, "EmbedPredID": 7, "VerbID_w_context": 7, "environment": "negation"}
        rows.append(row | {"factive": "yes" if sign > 0 else "no", "SuperGLUE_split": PARTS[i % 5]})
        items.append((row["uID"], text, "sank", sum(ratings) / len(ratings)))
    for name in ("CommitmentBank-items.csv", "cb_nli_feature.csv"):
        write(root / "commitmentbank" / name, table(rows))
    write_splits(root / "jiang2021/CB/CB", items[:60])


def rp(root, chance):
    rows, items = [], []
    for i in range(42):
        verb = chance.choice(["choose", "mean", "want"])
        row = {"index": i, "task": "to", "verb": verb, "complement": f"Crews paint pier {i}.", "signature": "o/o"}
        for name, column, aux, sign in (("pos", "sentence", "", 1), ("neg", "neg_sentence", "do not ", -1)):
            ratings = [sign * chance.randint(0, 2) for _ in range(3)] if i < 41 else [-1, 2, 2]
            row |= {column: f"Crews {aux}{verb} to paint pier {i}.", f"turker_{name}_ratings": str(ratings)[1:-1]}
            items.append((f"{name}{i}", row[column].replace(".", " ."), "paint", sum(ratings) / 2))
        rows.append(row)
    write(root / "rp/verb_veridicality_evaluation.tsv", table(rows, "\t"))
    write_splits(root / "jiang2021/RP/rp", items[:80])


def news(root, chance):
    def conll(scores):
        def line(i, word, score):
            return f"{i}\t{word}\t{score if i == 2 else '_'}\tVBD\t0\tVBD\n"

        return "\n".join("".join(line(*t, y) for t in enumerate(f"{NEWS} {n}".split())) for n, y in enumerate(scores))

    scores = [0.75 * chance.randint(-4, 4) for _ in range(20)]
    records = [
        {"text": f"{NEWS} {n}", "file_idx": n, "targets": [{"span1": [2, 3], "label": y}]} for n, y in enumerate(scores)
    ]
    for folder in ("MEANTIME", "UW", "UDS_IH2"):
        for part in set(PARTS):
            write(root / f"jiang2021/{folder}/{part}.jsonl", "\n".join(map(json.dumps, records)))
            write(root / f"jiang2021/{folder}/{part}.conll", conll(scores))
    for corpus in ("meantime", "uw"):
        rules = conll([chance.choice(["DEFAULT", -3.0, y]) for y in scores])
        write(root / f"unified_factuality/predictions_on_test/{corpus}/tt_sup.conll", rules)
    for topic in ("airbus", "apple", "stock"):
        (root / f"meantime/en/corpus_{topic}").mkdir(parents=True)
    answers = [
        {"Split": part, "Sentence.ID": f"en-ud.conllu {n + 1}", "Pred.Token": 3, "Keep": keep}
        | {"Happened": str((y > 0) == keep).lower(), "Confidence": int(abs(y) / 0.75)}
        for part in set(PARTS)
        for n, y in enumerate(scores)
        for keep in (True, False)
    ]
    write(root / "uds_ih2/answers.tsv", table(answers, "\t"))
    with tarfile.open(root / "uds_ih2/factuality_eng_udewt.tar.gz", "w:gz") as archive:
        archive.add(root / "uds_ih2/answers.tsv", "it-happened/it-happened_eng_ud1.2_07092017.tsv")


@pytest.fixture(scope="session")
def miniature(tmp_path_factory):
    root, chance = tmp_path_factory.mktemp("data"), random.Random(0)
    for build in (megaveridicality, commitmentbank, rp, news):
        build(root, chance)
    return root


@pytest.fixture(scope="session")
def items(miniature):
    from factwhen.paper.study.expected import with_expected
    from factwhen.paper.study.items import read_items, read_releases

    return with_expected(read_items(miniature, read_releases(miniature)))


@pytest.fixture
def predictions(items, tmp_path):
    """Write a file of predictions: `score` of each test item that `where` picks."""

    def make(score="gold / 2 + 0.5", where="split > 0", name="run.csv"):
        rows = items.query(f"part == 'test' and ({where})")
        rows.assign(score=rows.eval(score))[["corpus", "split", "item", "score"]].to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return make
