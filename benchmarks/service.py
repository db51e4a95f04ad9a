"""32 clients post to `factwhen serve` for a minute, and each answer is compared with the library's. Needs httpx."""

import argparse
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

import factwhen
from factwhen.formats.results import to_line

CLIENTS = 32


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=float, default=60)
    options.add_argument("--max-queue", default="64")
    arguments = options.parse_args()
    documents = factwhen.read_documents(Path(__file__).parent.parent / "examples/news.csv")
    cases = [({"id": d.id, "text": d.text, "date": d.date, **d.meta}, to_line(factwhen.analyze(d))) for d in documents]

    def client(number: int) -> list[tuple[str, float]]:
        outcomes = []
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as session:
            while (start := time.perf_counter()) < end:
                asked, expected = cases[(number + len(outcomes)) % len(cases)]
                answer = session.post("v1/analyze", json=asked)
                is_refused = answer.status_code == 503 and "Retry-After" in answer.headers
                outcome = "right" if answer.text == expected else "refused" if is_refused else "wrong"
                outcomes.append((outcome, time.perf_counter() - start))
                time.sleep(int(answer.headers.get("Retry-After", 0)))
        return outcomes

    command = [sys.executable, "-m", "factwhen", "serve", "--port", "0", "--max-queue", arguments.max_queue]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(CLIENTS) as pool:
        try:
            assert server.stderr
            address, end = server.stderr.readline().split()[-1], time.perf_counter() + arguments.seconds
            outcomes = [outcome for own in pool.map(client, range(CLIENTS)) for outcome in own]
        finally:
            server.terminate()
    kinds = [kind for kind, _ in outcomes]
    percentiles = statistics.quantiles((seconds for kind, seconds in outcomes if kind == "right"), n=100)
    print(*(f"{kinds.count(kind):,} {kind}" for kind in ("right", "refused", "wrong")), sep=", ", end="; ")
    print(f"p50 {percentiles[49]:.2f} s, p99 {percentiles[98]:.2f} s")
    sys.exit("wrong" in kinds)


if __name__ == "__main__":
    main()
