import json

import httpx
import jsonschema
import pytest
from depot_files import CASE

from factwhen.formats.results import to_record

ASKED = [*map(to_record, CASE), {"id": "mill", "text": "The mill closed on Friday.", "date": "2024-03-13"}]


@pytest.fixture(scope="module")
def client(service):
    with httpx.Client(base_url=service, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(("query", "options"), [("about=&all=true", ["--all"]), ("about=mill", ["--about", "mill"])])
def test_it_answers_as_the_command_does(client, cli, tmp_path, query, options):
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, ASKED)))
    lines = cli("timeline", tmp_path / "in.jsonl", "--format", "jsonl", *options)[1].splitlines(keepends=True)
    assert lines
    assert client.post(f"v1/timeline?{query}", json=ASKED).text == f"[{','.join(lines)}]"


def test_entries_follow_the_openapi_document(client):
    spec = client.get("openapi.json").json()
    operation, known = spec["paths"]["/v1/timeline"]["post"], {"components": spec["components"]}
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"] | known
    entries = client.post("v1/timeline?all=true", json=ASKED).json()
    jsonschema.validate(ASKED, operation["requestBody"]["content"]["application/json"]["schema"] | known)
    jsonschema.validate(entries, schema)
    assert {*entries[0]} == {*spec["components"]["schemas"]["Entry"]["properties"]}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate([entries[0] | {"when": "2024"}], schema)


def test_one_document_or_none(client):
    assert client.post("v1/timeline?all=true", json=ASKED[2]).json()[0]["mentions"][0]["document"] == "mill"
    assert client.post("v1/timeline", json=[]).json() == []


@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("", [ASKED[2], ASKED[0] | {"events": [{"start": 0, "end": 999}]}], "item 2: the event at 0..999"),
        ("", ASKED[0] | {"lang": "fr"}, "not supported"),
        ("?about=-", ASKED, "name"),
    ],
)
def test_refusals(client, query, body, cause):
    answer = client.post(f"v1/timeline{query}", json=body)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)
