import numpy as np
import pytest

from factwhen.model.loading import read_model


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
    for ours, theirs in zip(found, expected, strict=True):
        assert np.linalg.norm(ours - theirs) < 0.05 * np.linalg.norm(theirs)

    inputs = (expected.states, np.array([[1, 2], [0, length]]), np.array(pairs, dtype=np.int64).reshape(-1, 3))
    for ours, theirs in zip(onnx.judge(*inputs), reference.judge(*inputs), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_the_folder_is_int8_and_names_no_local_path(exported):
    graph = (exported / "encoder.onnx").read_bytes()
    assert b"MatMulInteger" in graph
    assert b".py" not in graph + (exported / "heads.onnx").read_bytes()


def test_export_overwrites_nothing(cli, trained, exported):
    assert "is not an empty folder" in cli("export", trained, "-o", exported)[2]
    assert "is exported already" in cli("export", exported)[2]
