"""Twenty kills at random moments, each resumed: is the output that of an unbroken run?"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KILLS, DOCUMENTS = 20, 1500


def main() -> None:
    generator = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        source, whole, resumed = (Path(scratch, f"{name}.jsonl") for name in ("in", "whole", "resumed"))
        texts = (f"Mill {number} closed on Friday. It was not sold." for number in range(DOCUMENTS))
        source.write_text("".join(json.dumps({"text": text, "date": "2024-03-13"}) + "\n" for text in texts))
        command = [sys.executable, "-m", "factwhen", "analyze", str(source), "--resume", "-o"]
        subprocess.run([*command, whole], check=True)
        journal = Path(f"{resumed}.partial/results.jsonl")
        # A moment is drawn as a share of the output, so that the kills spread over the whole job on any machine.
        for share in sorted(generator.uniform(0, 0.95) for _ in range(KILLS)):
            with subprocess.Popen([*command, resumed]) as process:
                while process.poll() is None and not (
                    journal.exists() and journal.stat().st_size >= share * whole.stat().st_size
                ):
                    time.sleep(0.005)
                time.sleep(generator.uniform(0, 0.1))
                process.kill()
            if process.returncode == 0:
                sys.exit("a run finished before its kill")
        subprocess.run([*command, resumed], check=True)
        if resumed.read_bytes() != whole.read_bytes():
            sys.exit(f"After {KILLS} kills the output differs.")
        print(f"After {KILLS} kills, the {DOCUMENTS:,} records are byte for byte those of an unbroken run.")


if __name__ == "__main__":
    main()
