"""The page with 50,000 mentions: its size, the time to write it, and how long each act takes in Chromium.

The results are made up and merged by rule, so no model runs. Each act is timed until its next frame is drawn.
"""

import random
import shutil
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import sync_playwright

from factwhen import Anchor, Document, Event, Participant, Role, Source, Status, Timeline
from factwhen.chronology.mentions import Mention, works_of
from factwhen.chronology.summary import entry_of
from factwhen.chronology.timeline import in_order
from factwhen.timex.instants import bounds
from factwhen.views.page import write_page

DOCUMENTS, SENTENCES, VERBS = 1000, 25, ("closed", "sold")
ACTS = {
    "Show the minor entries": "minor.click()",
    "First search": "search.value = 'mill77'; search.dispatchEvent(new Event('input', {bubbles: true}))",
    "Next search": "search.value = 'yard'; search.dispatchEvent(new Event('input', {bubbles: true}))",
    "Open an entry": "document.querySelector('.row').click()",
    "Confirm it": "document.getElementById('confirm').click(); reader.close()",
    "Download CSV": "document.getElementById('download-csv').click()",
    "Download JSONL": "document.getElementById('download-jsonl').click()",
    "Zoom": "document.querySelector('.bar').click()",
}
FRAME = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def article(number: int, chance: random.Random) -> Document:
    written, text, events = date(2020, 1, 1) + timedelta(number), "", []
    for _ in range(SENTENCES):
        source = Source(len(text), len(text) + 6, "Police")
        text += "Police said that"
        for verb in VERBS:
            agent, patient = f"Firm{chance.randrange(9999)}", f"the mill{chance.randrange(9999)} by the yard"
            start, day = len(text) + len(agent) + 2, str(written - timedelta(chance.randrange(5)))
            earliest, latest = bounds(day)
            sure = round(chance.uniform(0.5, 1), 3)
            anchor = Anchor(day, earliest=earliest, latest=latest, confidence=sure, stated=sure > 0.8)
            parties = (
                Participant(Role.AGENT, len(text) + 1, start - 1, agent),
                Participant(Role.PATIENT, start + len(verb) + 1, start + len(verb) + 1 + len(patient), patient),
            )
            event = Event(
                *(start, start + len(verb), verb),
                score=round(chance.uniform(-3, 3), 3),
                confidence=round(chance.uniform(0.5, 1), 3),
                status=chance.choices([*Status], (12, 2, 3, 2, 1))[0],
                statement=f"{agent} {verb} {patient}",
                source=source if chance.random() < 0.2 else None,
                participants=parties,
                anchors=(anchor,) * (chance.random() < 0.5),
            )
            events.append(event)
            text += f" {agent} {verb} {patient}" + (", and" if verb == VERBS[0] else ".\n\n")
    meta = {"title": f"Report {number}"}
    return Document(text, id=f"{number}.txt", lang="en", date=str(written), events=tuple(events), meta=meta)


def made_up() -> Timeline:
    """Half of the mentions share their entries."""
    chance = random.Random(0)
    works = works_of(article(number, chance) for number in range(DOCUMENTS))
    mentions = [Mention(work, event) for work in works for event in work.document.events or ()]
    groups = [mentions[i : i + 3] for i in range(0, len(mentions), 6)]
    groups += ([own] for i, own in enumerate(mentions) if i % 6 > 2)
    return in_order([entry_of(own, is_key=chance.random() < 0.3) for own in groups], works)


def main() -> None:
    timeline = made_up()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path, start = Path(folder) / "page.html", time.process_time()
        with path.open("w", encoding="utf-8") as out:
            write_page(timeline, out)
        print(f"{sum(len(own.mentions) for own in timeline.entries):,} mentions in {len(timeline.entries):,} entries")
        print(f"Write: {time.process_time() - start:.1f} s of CPU, {path.stat().st_size / 1e6:.1f} MB")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        print(f"Open: {page.evaluate(f'async () => {{ {FRAME}; return performance.now() }}'):.0f} ms")
        for name, act in ACTS.items():
            timed = f"async () => {{ const at = performance.now(); {act}; {FRAME}; return performance.now() - at }}"
            print(f"{name}: {page.evaluate(timed):.0f} ms", flush=True)


if __name__ == "__main__":
    main()
