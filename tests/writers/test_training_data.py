"""Only what a reviewer vouched for is taught, by the recipes of docs/timeline.md."""

import json
import re
import tomllib
from dataclasses import replace

import pytest
from depot_files import CASE, COMPLAINT, REPLY, correction, records, save, save_corrections
from mill_story import instants

import factwhen
from factwhen import Status, Timex
from factwhen.anchoring.anchors import scene_of
from factwhen.model.heads.profile import STATUSES
from factwhen.model.loading import read_model
from factwhen.training.labelling import lessons as labelling
from factwhen.training.ranking import lessons as ranking
from factwhen.training.recipe import Source
from factwhen.training.sources import _read_files

FRIDAY = COMPLAINT.text.index("Friday")
DATED = [
    replace(COMPLAINT, timexes=(Timex(FRIDAY, FRIDAY + 6, "Friday", value="2024-03-08", **instants("2024-03-08")),)),
    REPLY,
]


@pytest.fixture
def teach(cli, tmp_path, merge):
    """The labels of each layer, by their events' words."""
    seen = records(factwhen.timeline(CASE, all=True))

    def run(*options, **changes):
        path = save_corrections(tmp_path / "c.json", *(correction(seen[word], **own) for word, own in changes.items()))
        results = save(tmp_path / "in.jsonl", DATED)
        assert cli("timeline", results, "--corrections", path, "--training-data", tmp_path / "labels", *options)[
            ::2
        ] == (0, "")
        return {
            file.stem: {
                record["text"][event.pop("start") : event.pop("end")]: event
                for record in map(json.loads, file.read_text("utf-8").splitlines())
                for event in record["events"]
            }
            for file in (tmp_path / "labels").iterdir()
        }

    return run


def test_a_change_vouches_for_its_own_layer_alone_whatever_is_shown(teach):
    changes = {"burned": {"date": "2024-03-08"}, "crashed": {"status": "claimed"}, "forged": {"drop": True}}
    assert teach("--since", "2030", **changes) == {
        "anchors": {"burned": {"anchors": [{"value": "2024-03-08", "timex": 0}]}},
        "status": {"crashed": {"status": "claimed"}},
        "statement": {},
    }


def test_a_confirmation_vouches_for_the_cited_mention(teach):
    assert teach(forged={"confirm": True}) == {
        "anchors": {"forged": {"anchors": [{"value": "2024-03-08", "timex": 0}]}},
        "status": {"forged": {"status": "claimed"}},
        "statement": {"forged": {"statement": "Dunn forged the receipts"}},
    }


def test_what_the_document_does_not_say_is_not_taught(teach):
    assert not any(teach(forged={"status": "denied"}, burned={"date": "1999"}).values())


def test_a_date_that_was_taken_away_teaches_none(teach):
    assert teach(burned={"date": None})["anchors"] == {"burned": {}}


def test_the_manuals_recipes_teach_no_other_event(teach, tmp_path, root):
    teach(burned={"date": "2024-03-08"}, says={"status": "claimed"}, crashed={"statement": "van crashed"})
    recipes = re.findall(r"```toml\n(.*?)```", (root / "docs/timeline.md").read_text("utf-8"), re.DOTALL)
    sources = [Source(**table) for recipe in recipes for table in tomllib.loads(recipe)["data"]]
    model, taught = read_model("default", threads=1), {}
    for source in sources:
        (gold,), (layer,) = _read_files(source, tmp_path).train, source.learn
        (reading,) = model.read([gold])
        if layer == "anchors":
            (lesson,) = ranking.lessons_of(scene_of(gold, reading)[1], gold, ranking.Labelling(teaching=source))
            taught[layer] = lesson.answers.right[lesson.answers.weights > 0, -1].tolist()
        else:
            (lesson,) = labelling.lessons_of(gold, reading, labelling.Labelling(source, False, False))
            statuses = lesson.answers.statuses[lesson.answers.status_weights > 0]
            taught[layer] = [STATUSES[i] for i in statuses], len({*lesson.answers.phrases[:, 0]})
    assert taught == {"anchors": [False], "status": ([Status.CLAIMED], 0), "statement": ([], 1)}
