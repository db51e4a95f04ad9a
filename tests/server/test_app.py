import asyncio
import json
import threading

import httpx
import jsonschema
import pytest

from factwhen.formats.results import to_line
from factwhen.server.app import make_app

ASKED = {"id": 1, "text": "The mill closed on Friday. It was not sold.", "date": "2024-03-13", "by": "A"}


@pytest.fixture(scope="module")
def client(service):
    with httpx.Client(base_url=service, trust_env=False, timeout=60) as client:
        yield client


def test_it_listens_on_loopback_and_answers_as_the_command_does(service, client, cli, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps(ASKED))
    expected = json.loads(cli("analyze", tmp_path / "in.jsonl", "--format", "jsonl")[1])
    assert service.startswith("http://127.0.0.1:")
    assert client.get("health").json() == {"status": "ok", "queue": 0}
    assert client.post("v1/analyze", json=ASKED).json() == expected
    assert client.post("v1/analyze", json=[ASKED, ASKED]).json() == [expected, expected]


def test_answers_follow_the_openapi_document(client):
    spec = client.get("openapi.json").json()
    answer = client.post("v1/analyze?explain=true", json=ASKED).json()
    schema = spec["paths"]["/v1/analyze"]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
    jsonschema.validate(answer, schema | {"components": spec["components"]})
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(ASKED, schema | {"components": spec["components"]})
    assert answer["events"][1]["cues"][0]["text"] == "not"


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"content": b"{"}, 422, "broken JSON"),
        ({"content": b'{"text": "\xe8"}'}, 422, "not UTF-8"),
        ({"content": b"[" * 5000}, 422, "nested too deeply"),
        ({"content": rb'{"text": "\ud800"}'}, 422, "not valid Unicode"),
        ({"json": [ASKED, {"text": "x", "date": "soon"}]}, 422, "item 2: the date 'soon'"),
        ({"json": {"text": "It fell. " * 60}, "params": {"explain": True}}, 422, "too many to explain"),
        ({"content": b" " * 20_001}, 413, "over the limit of 20,000 bytes"),
        ({"content": iter([b" " * 15_000] * 2)}, 413, "over the limit of 20,000 bytes"),
        ({"json": ASKED, "headers": {"Origin": "http://other.example"}}, 403, "other sites"),
        ({"json": ASKED, "headers": {"Host": "other.example"}}, 403, "only as localhost"),
    ],
)
def test_refusals(client, request_, status, cause):
    answer = client.post("v1/analyze", **request_)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_port_in_use_gets_one_line(service, cli):
    status, _, errors = cli("serve", "--port", httpx.URL(service).port)
    assert (status, len(errors.splitlines())) == (1, 1)
    assert "cannot listen on 127.0.0.1" in errors


def test_a_full_queue_refuses_and_recovers(analyzer):
    gate = threading.Event()

    class Held:
        def pipe(self, documents):
            gate.wait(60)
            return analyzer.pipe(documents)

    async def crowd():
        transport = httpx.ASGITransport(make_app(Held(), max_body=1000, max_queue=2, is_local=True))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            asked = [asyncio.create_task(client.post("/v1/analyze", json={"text": "It fell."})) for _ in range(3)]
            while (await client.get("/health")).json()["queue"] < 3:
                await asyncio.sleep(0.01)
            refused = await client.post("/v1/analyze", json=ASKED)
            gate.set()
            return refused, await asyncio.gather(*asked), (await client.get("/health")).json()

    refused, answered, health = asyncio.run(crowd())
    assert (refused.status_code, refused.headers["Retry-After"], health["queue"]) == (503, "1", 0)
    assert [answer.text for answer in answered] == [to_line(analyzer.analyze("It fell."))] * 3
