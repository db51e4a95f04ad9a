"""The app, with a model whose passes the test can count and hold."""

import asyncio
import json
import threading
from dataclasses import replace

import httpx
import pytest

from factwhen import Analyzer
from factwhen.formats.results import to_line
from factwhen.languages import LANGUAGES
from factwhen.model.config import GENERAL
from factwhen.model.loading import ModelPair, read_model
from factwhen.server import cost, queue
from factwhen.server.app import make_app
from factwhen.server.sharing import SharedModel
from factwhen.server.turns import Turn

SMALL = {"text": "It fell.", "lang": "en"}
LONG_SENTENCE = "The old mill by the river closed at last" + ", and the old shop by the bridge shut too" * 5
LARGE = {"text": f"{LONG_SENTENCE}. " * 34, "lang": "en"}
LONG_WINDOW = 50
PATIENCE = 60
"""Seconds, after which a test that hangs fails."""


class Watched:
    """A runtime that reads each distinct window once, and holds the long ones until `gate` opens."""

    def __init__(self, runtime, known):
        self.runtime, self.known, self.calls = runtime, known, []
        self.gate, self.is_held = threading.Event(), threading.Event()

    def __getattr__(self, name):
        return getattr(self.runtime, name)

    def encode(self, windows):
        windows = list(windows)
        self.calls.append([tuple(ids) for ids in windows])
        for ids in windows:
            if len(ids) > LONG_WINDOW:
                self.is_held.set()
                assert self.gate.wait(PATIENCE)
            if tuple(ids) not in self.known:
                (self.known[tuple(ids)],) = self.runtime.encode([ids])
        return [self.known[tuple(ids)] for ids in windows]


@pytest.fixture(scope="module")
def english():
    return read_model("default", threads=1).of(LANGUAGES["en"]), {}


@pytest.fixture
def model(english):
    model = replace(english[0], runtime=Watched(english[0].runtime, english[1]))
    yield model
    model.runtime.gate.set()


def served(model, scene, max_queue=8):
    """Play a scene, which gets the app and a client of it."""

    async def play():
        app = make_app(SharedModel(model, GENERAL, 1), max_body=200_000, max_queue=max_queue, is_local=True)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
            return await asyncio.wait_for(scene(app, client), PATIENCE)

    return asyncio.run(play())


def expected(model, record, **options):
    return to_line(Analyzer(model).analyze(record["text"], lang="en", **options))


async def until_queued(client, count):
    while (await client.get("/health")).json()["queue"] != count:
        await asyncio.sleep(0.001)


def post(client, record):
    return asyncio.create_task(client.post("/v1/analyze", json=record))


def leaver(app, record):
    """A request, and what makes its client hang up."""
    messages = asyncio.Queue()
    messages.put_nowait({"type": "http.request", "body": json.dumps(record).encode()})
    scope = {"type": "http", "method": "POST", "path": "/v1/analyze", "query_string": b""}
    task = asyncio.create_task(app(scope | {"headers": [(b"host", b"localhost")]}, messages.get, asyncio.Queue().put))
    return task, lambda: messages.put_nowait({"type": "http.disconnect"})


@pytest.fixture
def turns(monkeypatch):
    """Those of the requests so far."""
    made = []
    monkeypatch.setattr(queue, "Turn", lambda size: made.append(Turn(size)) or made[-1])
    return made


@pytest.mark.parametrize("is_pair", [False, True])
def test_a_small_request_is_answered_in_the_middle_of_a_large_one(model, is_pair):
    async def scene(app, client):
        large = post(client, LARGE)
        await asyncio.to_thread(model.runtime.is_held.wait, PATIENCE)
        small = await post(client, SMALL)
        assert not large.done()
        model.runtime.gate.set()
        return small.text, (await large).text

    answers = served(ModelPair(model.config, lambda _: model) if is_pair else model, scene)
    assert answers == (expected(model, SMALL), expected(model, LARGE))


def test_running_work_stops_when_its_client_leaves(model, turns):
    async def scene(app, client):
        large, hang_up = leaver(app, LARGE)
        await asyncio.to_thread(model.runtime.is_held.wait, PATIENCE)
        hang_up()
        while not turns[0].is_over:
            await asyncio.sleep(0.001)
        await until_queued(client, 1)
        model.runtime.gate.set()
        await large
        await until_queued(client, 0)

    served(model, scene)
    assert [len(call) for call in model.runtime.calls] == [1]


def test_of_large_bodies_alike_one_begins_and_one_that_leaves_never_does(model, turns):
    def padded(record, size):
        return record | {"note": " " * size}

    async def scene(app, client):
        first = post(client, padded(LARGE, 140_000))
        await asyncio.to_thread(model.runtime.is_held.wait, PATIENCE)
        second, hang_up = leaver(app, padded({"text": "It rose again.", "lang": "en"}, 140_000))
        await until_queued(client, 2)
        while len(turns) < 2:
            await asyncio.sleep(0.001)
        assert (await post(client, SMALL)).status_code == 200
        hang_up()
        await second
        model.runtime.gate.set()
        return (await first).status_code

    assert served(model, scene) == 200
    assert sum(len(ids) < 8 for call in model.runtime.calls for ids in call) == 1


def test_a_full_queue_refuses_and_recovers(model):
    async def scene(app, client):
        asked = [post(client, LARGE) for _ in range(3)]
        await until_queued(client, 3)
        refused = await post(client, SMALL)
        model.runtime.gate.set()
        return refused, await asyncio.gather(*asked), (await client.get("/health")).json()

    refused, answered, health = served(model, scene, max_queue=2)
    assert (refused.status_code, refused.headers["Retry-After"], health["queue"]) == (503, "1", 0)
    assert [answer.text for answer in answered] == [expected(model, LARGE)] * 3


def test_a_runtime_that_pads_gets_the_batches_that_it_would_make(model):
    model.runtime.BATCH, turn = 2, Turn(0)
    model.runtime.gate.set()
    turn.may_run.set()
    texts = ["It fell down there.", "It fell.", "It rose down there.", "It fell down.", "It fell down there again."]
    direct = list(Analyzer(model).pipe(texts, lang="en"))
    by_length = sorted(model.runtime.calls.pop(), key=len)
    assert list(SharedModel(model, GENERAL, 4).analyzer(turn).pipe(texts, lang="en")) == direct
    assert model.runtime.calls == [by_length[:2], by_length[2:4], by_length[4:]]


def explained(model, asked):
    model.runtime.gate.set()
    return served(model, lambda _, client: client.post("/v1/analyze?explain=true", json=asked))


@pytest.mark.parametrize(
    "asked",
    [
        {"text": "It fell and it rose and " * 300},
        {"text": "It fell. " * 5000},
        [{"text": "It fell. " * 100}] * 50,
        {"text": "It fell and it rose and " * 30, "events": [{"start": 3, "end": 7}] * 2000},
    ],
    ids=["a long sentence", "many sentences", "many texts", "many events"],
)
def test_too_much_to_explain_is_refused_before_the_model_runs(model, asked):
    answer = explained(model, asked)
    assert (answer.status_code, model.runtime.calls) == (422, [])
    assert "over 300,000 tokens" in answer.json()["detail"]


def test_what_was_not_foreseen_stops_at_the_limit(model, monkeypatch):
    monkeypatch.setattr(cost, "MOST_TOKENS", 150)
    answer = explained(
        model, {"text": "It fell,a,b,c,d,e,f,g,h,i,j.", "events": [{"start": 3, "end": 7}], "lang": "en"}
    )
    assert (answer.status_code, "too much to explain" in answer.json()["detail"]) == (422, True)
    assert 0 < sum(len(ids) for call in model.runtime.calls[1:] for ids in call) <= 150


def test_the_limit_is_on_cost_and_not_on_events_or_text(model):
    many = {"text": "It fell.", "lang": "en", "events": [{"start": 3, "end": 7}] * 60}
    long = {"text": "It fell. " * 3500, "lang": "en", "events": [{"start": 3, "end": 7}]}
    answer = explained(model, [many, long]).json()
    assert [sum("cues" in event for event in result["events"]) for result in answer] == [60, 1]
