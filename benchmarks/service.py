"""How `factwhen serve` holds up. Each small answer is compared with the library's. Needs httpx.

`crowd`: 32 clients post for a minute. `beside`: one client posts small requests, alone and then through the whole of a
1 MB one, or until its client gives up. It fails if the small ones' 95th percentile is then five times their usual time.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx

import factwhen
from factwhen.formats.results import to_line

CLIENTS = 32
MOST_SLOWDOWN = 5
PAUSE = 0.25
"""Seconds between small requests, so that each finds the large one running."""

Cases = list[tuple[dict[str, Any], str]]


@contextmanager
def serving(*options: str) -> Iterator[Callable[[], httpx.Client]]:
    command = [sys.executable, "-m", "factwhen", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            address = server.stderr.readline().split()[-1]
            yield lambda: httpx.Client(base_url=address, timeout=600, trust_env=False)
        finally:
            server.terminate()


def crowd(connect: Callable[[], httpx.Client], cases: Cases, seconds: float) -> bool:
    def client(number: int) -> list[tuple[str, float]]:
        outcomes = []
        with connect() as session:
            while (start := time.perf_counter()) < end:
                asked, expected = cases[(number + len(outcomes)) % len(cases)]
                answer = session.post("v1/analyze", json=asked)
                is_refused = answer.status_code == 503 and "Retry-After" in answer.headers
                outcome = "right" if answer.text == expected else "refused" if is_refused else "wrong"
                outcomes.append((outcome, time.perf_counter() - start))
                time.sleep(int(answer.headers.get("Retry-After", 0)))
        return outcomes

    end = time.perf_counter() + seconds
    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = [outcome for own in pool.map(client, range(CLIENTS)) for outcome in own]
    kinds = [kind for kind, _ in outcomes]
    percentiles = statistics.quantiles((seconds for kind, seconds in outcomes if kind == "right"), n=100)
    print(*(f"{kinds.count(kind):,} {kind}" for kind in ("right", "refused", "wrong")), sep=", ", end="; ")
    print(f"p50 {percentiles[49]:.2f} s, p99 {percentiles[98]:.2f} s")
    return "wrong" not in kinds


def large_body(size: int) -> bytes:
    article = (Path(__file__).parent.parent / "examples/harbour.txt").read_text(encoding="utf-8") + "\n"
    copies = (size - 100) // len(json.dumps(article))
    return json.dumps({"text": article * copies, "lang": "en", "date": "2024-03-13"}).encode()


def beside(connect: Callable[[], httpx.Client], cases: Cases, size: int, give_up: float | None) -> bool:
    body, turns, wrong = large_body(size), cycle(cases), []

    def small() -> float:
        time.sleep(PAUSE)
        asked, expected = next(turns)
        start = time.perf_counter()
        wrong.append(session.post("v1/analyze", json=asked).text != expected)
        return time.perf_counter() - start

    with connect() as session, connect() as other, ThreadPoolExecutor(1) as pool:
        usual = statistics.median([small() for _ in range(len(cases) + 50)][len(cases) :])
        start = time.perf_counter()
        large = pool.submit(other.post, "v1/analyze", content=body, timeout=give_up)
        times = [small(), small()]
        while not large.done():
            times.append(small())
        ending = "was abandoned"
        with suppress(httpx.ReadTimeout):
            large.result().raise_for_status()
            ending = "was answered"
        ended = time.perf_counter()
        while session.get("health").json()["queue"]:
            time.sleep(0.005)
        idle = time.perf_counter()

    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    figures = {"p50": percentiles[49], "p95": percentiles[94], "p99": percentiles[98], "slowest": max(times)}
    print(f"a small request alone: p50 {usual:.3f} s; {len(times)} beside {len(body):,} bytes:", end=" ")
    print(*(f"{name} {seconds:.3f} s ({seconds / usual:.1f}x)" for name, seconds in figures.items()), sep=", ")
    print(f"{sum(wrong)} wrong; the large one {ending} after {ended - start:.0f} s; idle {idle - ended:.2f} s later")
    return not any(wrong) and figures["p95"] < MOST_SLOWDOWN * usual


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--only", choices=["crowd", "beside"])
    options.add_argument("--seconds", type=float, default=60)
    options.add_argument("--max-queue", default="64")
    options.add_argument("--bytes", type=int, default=1_000_000, help="of the large request")
    options.add_argument("--give-up", type=float, metavar="SECONDS", help="abandon the large request after this long")
    arguments = options.parse_args()
    documents = factwhen.read_documents(Path(__file__).parent.parent / "examples/news.csv")
    cases = [({"id": d.id, "text": d.text, "date": d.date, **d.meta}, to_line(factwhen.analyze(d))) for d in documents]
    with serving("--max-queue", arguments.max_queue, "--max-body", str(arguments.bytes)) as connect:
        passed = [
            arguments.only == "beside" or crowd(connect, cases, arguments.seconds),
            arguments.only == "crowd" or beside(connect, cases, arguments.bytes, arguments.give_up),
        ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
