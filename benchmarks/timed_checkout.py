"""One side of `speed.py --beside`: for each line of articles, the seconds that they took and the peak memory so far.

It imports little besides that checkout, since everything counts as its memory.
"""

import json
import re
import sys
import time
from importlib import import_module
from pathlib import Path


def peak_megabytes() -> float:
    """Not `getrusage`, whose peak a process inherits from the one that started it."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))
    return int(kibibytes) * 1024 / 1e6


def main(source: str, model: str) -> None:
    sys.path.insert(0, source)
    import factwhen

    if not Path(factwhen.__file__).is_relative_to(source):
        sys.exit(f"factwhen was imported from {factwhen.__file__}, not from {source}")
    # Writing JSON is part of the job, and releases keep that function in different modules.
    module = "results" if Path(source, "factwhen/formats/results.py").exists() else "jsonl"
    to_line = import_module(f"factwhen.formats.{module}").to_line
    analyzer = factwhen.load(model)
    for line in sys.stdin:
        articles = [factwhen.Document(**article) for article in json.loads(line)]
        start = time.perf_counter()
        for result in analyzer.pipe(articles):
            to_line(result)
        print(json.dumps([time.perf_counter() - start, peak_megabytes()]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
