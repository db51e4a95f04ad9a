"""brat's stand-off files: marks on the text, and frames that give those marks roles."""

import re
from pathlib import Path
from typing import NamedTuple

from factwhen.document import Span


class Frame(NamedTuple):
    """`roles` pairs a role with a mark's stretches. A role that a frame repeats is numbered: Content, Content2."""

    trigger: list[Span]
    roles: list[tuple[str, list[Span]]]


def read_frames(path: Path) -> list[Frame]:
    lines = path.read_text(encoding="utf-8").split("\n")
    rows = [line.split("\t") for line in lines if re.match(r"[TE]\d+\t", line)]
    marks = {
        key: [(int(start), int(end)) for start, end in re.findall(r"[ ;](\d+) (\d+)", body)]
        for key, body, *_ in rows
        if key[0] == "T"
    }
    frames = []
    for links in ([link.split(":") for link in body.split()] for key, body, *_ in rows if key[0] == "E"):
        frames.append(Frame(marks[links[0][1]], [(role, marks[key]) for role, key in links[1:] if key in marks]))
    return frames
