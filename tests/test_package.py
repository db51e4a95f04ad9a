import json
import os
import subprocess
import sys
import zipfile

WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "safetensors", "onnx", "wordfreq"]))
import factwhen.cli
assert "site" in factwhen.__file__
factwhen.cli.main(sys.argv[1:])
"""


def test_the_wheel_works_without_torch(root, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, root]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 100e6
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    (terms,) = tmp_path.glob("site/*.dist-info/licenses/LICENSE-WEIGHTS")
    assert terms.read_text(encoding="utf-8").startswith("Attribution-ShareAlike 4.0")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-c", WITHOUT_EXTRAS, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    result = json.loads(run("analyze", "--text", "The dam burst in 1921.", "--format", "jsonl").stdout)
    assert result["events"][0]["anchors"][0]["value"] == "1921"
    for needs_torch in (["train", "recipe.toml"], ["analyze", "--model", "accurate", "--text", "It burst."]):
        assert run(*needs_torch).stderr.endswith("pip install '.[train]'\n")
