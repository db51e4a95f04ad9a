"""No door speaks to another host or leaves a record for one.

Each runs in a network namespace that has only a loopback device, so nothing can get out. strace sees what it tries,
in native code and in child processes too.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

ISOLATED = ["unshare", "--map-root-user", "--net"]
WATCHED = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg", "--output"]
LOOPBACK_UP = """
import fcntl, socket, struct
with socket.socket() as handle:
    fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 0x41))  # SIOCSIFFLAGS: up and running
"""
DOORS = {
    "api": "import factwhen\nassert factwhen.analyze('It fell in 1921.').events",
    "command": "from factwhen.cli import main\nmain(['analyze', '--text', 'It fell in 1921.', '-o', 'page.html'])",
    "service": """
import subprocess, sys, urllib.request
with subprocess.Popen([sys.executable, "-m", "factwhen", "serve"], stderr=subprocess.PIPE, text=True) as server:
    address = server.stderr.readline().split()[-1]
    answer = urllib.request.urlopen(address + "v1/analyze", b'{"text": "It fell in 1921."}').read()
    server.terminate()
assert b"factual" in answer
""",
    "spacy": """
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("factwhen")
assert nlp("It fell in 1921.").spans["factwhen"]
""",
    "ray": "from factwhen.cli import main\nmain(['analyze', '--text', 'It fell in 1921.', '--engine', 'ray'])",
    "export": "import sys\nfrom factwhen.cli import main\nmain(['export', sys.argv[1] + '/torch', '-o', 'exported'])",
}


@pytest.fixture
def watch(released, tmp_path):
    """Run a program as a new user: the outside addresses that it tried, and the files that it left in its home."""
    can_isolate = shutil.which("unshare") and not subprocess.run([*ISOLATED, "true"], capture_output=True).returncode
    if not (can_isolate and shutil.which("strace")):
        pytest.skip("this needs strace, and Linux's network namespaces")
    (home := tmp_path / "home").mkdir()
    # Nothing is inherited: ONNX Runtime keeps quiet by itself where it sees the variables of a CI service.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}

    def run(program):
        command = [*ISOLATED, *WATCHED, "calls", sys.executable, "-c", LOOPBACK_UP + program, released]
        done = subprocess.run(command, cwd=tmp_path, env=environment | {"HOME": str(home)}, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        calls = (tmp_path / "calls").read_text()
        tried = set(re.findall(r'htons\((\d+)\)[^}]*?(?:inet_addr\(|AF_INET6, )"([^"]+)"', calls))
        # A name is looked up on port 53, which may be on loopback.
        outside = {
            f"{host}:{port}" for port, host in tried if port == "53" or not re.match(r"(::ffff:)?127\.|::1$", host)
        }
        # Ray keeps the token by which its own processes know each other.
        return outside, [path for path in home.rglob("*") if path.is_file() and path.parent.name != ".ray"]

    return run


def test_the_watch_sees_a_look_up_by_native_code(watch):
    outside, _ = watch("import ctypes\nctypes.CDLL(None).gethostbyname(b'factwhen.invalid')")
    assert outside


@pytest.mark.parametrize("door", DOORS)
def test_a_door_tries_no_host_and_leaves_no_record(watch, door):
    assert watch(DOORS[door]) == (set(), [])


def test_a_program_that_imported_onnxruntime_first_queues_nothing_of_ours(watch):
    """Its own import has queued one event, and will upload it. Of the sessions, about one in a hundred is reported."""
    program = "import pathlib, sys, onnxruntime\nfrom factwhen.model.loading import read_encoder\n"
    _, files = watch(program + "for _ in range(400): read_encoder(pathlib.Path(sys.argv[1], 'onnx'))")
    assert [path for path in files if re.search(b"SessionCreation|ModelLoad", path.read_bytes())] == []


def test_an_encoder_in_the_hubs_cache_is_loaded_without_the_hub(watch, released, tmp_path):
    cached = tmp_path / "hub/models--toy--encoder"
    shutil.copytree(released / "encoder", cached / "snapshots" / ("a" * 40))
    model = shutil.copytree(released / "adapter", tmp_path / "model") / "config.json"
    config = model.read_text().replace('"base": "encoder"', '"base": "toy/encoder"')
    model.write_text(config.replace('"revision": null', f'"revision": "{"a" * 40}"'))
    program = "import os\nos.environ['HF_HUB_CACHE'] = 'hub'\nimport transformers, factwhen\n"
    assert watch(program + "assert factwhen.load('model').analyze('Ann did sing here.').events") == (set(), [])
