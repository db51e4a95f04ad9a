import json

import httpx
import jsonschema
import pytest

from factwhen.formats.results import from_record, to_line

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


def test_answers_are_the_librarys_byte_for_byte(client, analyzer):
    texts = ["The mill closed on Friday. " * 25, "# Avviso\n- Il ponte **non** è crollato ieri"]
    records = [{"text": text, "date": "2024-03-13"} for text in texts]
    documents = [from_record(record, labelled=False) for record in records]
    assert client.post("v1/analyze", json=records).text == f"[{','.join(map(to_line, analyzer.pipe(documents)))}]"
    answer = client.post("v1/analyze?explain=true", json=records[1])
    assert answer.text == to_line(analyzer.analyze(documents[1], explain=True))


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
        ({"json": {"text": "It fell and " * 600}, "params": {"explain": True}}, 422, "too much to explain"),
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
