import shutil
from dataclasses import replace

import numpy as np
import pytest

import factwhen
from factwhen.model.folder import read_config, write_config
from factwhen.model.loading import read_model
from factwhen.model.queries import Queries


@pytest.fixture(scope="module")
def exported(trained, toy):
    from factwhen.training.export import export

    export(trained, toy / "exported")
    return toy / "exported"


@pytest.mark.parametrize(("length", "pairs"), [(3, []), (7, [[0, 1, 4]]), (150, [[0, 1, 9], [1, 0, 2]])])
def test_onnx_gives_the_torch_models_outputs(trained, exported, length, pairs):
    reference, onnx = (read_model(folder).runtime for folder in (trained, exported))
    ids = np.random.default_rng(length).integers(4, 23, length)
    (expected,), (found,) = reference.encode([ids]), onnx.encode([ids])
    assert list(found.tags) == list(expected.tags) == ["events", "timexes"]
    for ours, theirs in zip(
        [found.states, *found.tags.values()], [expected.states, *expected.tags.values()], strict=True
    ):
        assert np.linalg.norm(ours - theirs) < 0.05 * np.linalg.norm(theirs)

    queries = Queries(np.array([[1, 2], [0, length]]), *np.array(pairs, dtype=np.int64).reshape(-1, 3).T.copy())
    ours, theirs = (runtime.judge(expected.states, queries) for runtime in (onnx, reference))
    assert list(ours) == list(theirs) == ["score/general", "score/toy", "profile", "link", "implied"]
    for name in ours:
        np.testing.assert_allclose(ours[name], theirs[name], atol=1e-4)


@pytest.mark.parametrize("layers", [("events",), ("events", "score")])
def test_a_model_of_few_layers_exports(trained, tmp_path, layers):
    from factwhen.training.export import export

    folder = shutil.copytree(trained, tmp_path / "torch")
    write_config(folder, replace(read_config(folder), layers=layers))
    export(folder, tmp_path / "onnx")
    (event,) = factwhen.load(tmp_path / "onnx").analyze("Ann did swim here.", lang="en").events
    assert (event.text, event.score is not None, event.factuality) == ("swim", "score" in layers, None)


def test_an_export_comes_back_into_torch(trained, exported, released):
    from factwhen.model.weights import read_network
    from factwhen.training.exported import read_exported

    for before, after in ((trained, exported), (released / "torch", released / "onnx")):
        expected = read_network(before, read_config(before))[0].learning()
        found = read_exported(after, read_config(after))[0].learning()
        assert found.keys() == expected.keys()
        assert [name for name, own in expected.items() if (found[name] - own).norm() > 0.03 * own.norm()] == []


def test_the_folder_is_int8_and_names_no_local_path(exported):
    graph = (exported / "encoder.onnx").read_bytes()
    assert b"MatMulInteger" in graph
    assert b".py" not in graph + (exported / "heads.onnx").read_bytes()


def test_export_overwrites_nothing(cli, trained, exported):
    assert "is not an empty folder" in cli("export", trained, "-o", exported)[2]
    assert "is exported already" in cli("export", exported)[2]
