import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import factwhen
from factwhen.model import onnx_runtime


def test_a_containers_quota_limits_the_cores():
    """The quota is a file that only this test's own mount namespace sees."""
    isolated = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs none /sys/fs/cgroup"
    if not shutil.which("unshare") or subprocess.run([*isolated, mount]).returncode or len(os.sched_getaffinity(0)) < 2:
        pytest.skip("this needs two cores, and Linux's mount namespaces")
    count = f"{sys.executable} -c 'from factwhen.model.cores import cores; print(cores())'"
    script = "; ".join([mount, *(f"echo {quota} 100000 > /sys/fs/cgroup/cpu.max; {count}" for quota in (50000, "max"))])
    assert subprocess.check_output([*isolated, script]).split() == [b"1", b"%d" % len(os.sched_getaffinity(0))]


def test_the_threads_can_be_set_and_change_no_result(cli, root, monkeypatch):
    sizes = []
    monkeypatch.setattr(onnx_runtime, "ThreadPoolExecutor", lambda size: sizes.append(size) or ThreadPoolExecutor(size))
    one, three = (cli("analyze", root / "examples/harbour.txt", "--format=jsonl", "--threads", n) for n in (1, 3))
    factwhen.load(threads=5).analyze("It fell.")
    assert (one, sizes) == (three, [1, 3, 5])


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_a_bad_number_of_threads(threads):
    with pytest.raises(factwhen.FactwhenError, match="number of threads"):
        factwhen.load(threads=threads)
