"""What the default model costs: the time to the first result, and how time and memory grow with the input."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
SENTENCE = "Il consiglio ha approvato ieri il bilancio e lo pubblicherà lunedì."
RUNS = 7


def run(*arguments: str) -> tuple[float, float, float]:
    """Seconds to the first line and to the end, and the peak resident megabytes, of one new process."""
    command = [sys.executable, "-m", "factwhen", "analyze", "--date", "2024-03-13", *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        first = time.perf_counter() - start
        deque(process.stdout, maxlen=0)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("factwhen failed")
    return first, time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    firsts, _, peaks = zip(*(run("--text", SENTENCE) for _ in range(RUNS)), strict=True)
    start_up = statistics.median(firsts)
    print(f"One sentence, language detected: first result after {start_up:.2f} s", end=" ")
    print(f"(median of {RUNS}; slowest {max(firsts):.2f} s), {max(peaks):.0f} MB resident")

    story = (EXAMPLES / "harbour.txt").read_text(encoding="utf-8")
    inputs = {
        "short documents": (10_000, lambda count: [f"Mill {number} closed on Friday." for number in range(count)]),
        "stories as one text": (400, lambda count: ["\n".join([story] * count)]),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.jsonl"
        for name, (count, texts) in inputs.items():
            times = []
            for size in (count, 10 * count):
                path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts(size)), encoding="utf-8")
                _, seconds, peak = run(str(path), "--format", "jsonl")
                times.append(seconds - start_up)
                print(f"{size:,} {name}: {times[-1]:.1f} s after start-up, {peak:.0f} MB resident", flush=True)
            print(f"Ten times the input takes {times[1] / times[0]:.1f} times as long.")


if __name__ == "__main__":
    main()
