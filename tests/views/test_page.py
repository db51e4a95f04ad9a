"""The page, in Chromium."""

import csv
import shutil
from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from claim_story import CLAIMS, SHOWN, SOURCES, UNJUDGED
from mill_story import IN_WORDS, RANGES
from mill_story import STORY as STORY_OF_DATES
from playwright.sync_api import expect, sync_playwright

import factwhen
from factwhen import Document
from factwhen.views.page import write_page
from factwhen.writers.csv import write_csv
from factwhen.writers.event_rows import COLUMNS
from factwhen.writers.table import whole_table

MARKUP = '</script><img src="http://localhost:9/x" onerror="document.title=1"><!-- $& $script'
STORY = f"😀 The mill closed on Friday. It was not sold, but it may reopen in June.\n\n{MARKUP}"


@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A test fails if its page reports an error, or asks anything of a host that the test did not start."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:", "http://127.0.0.1:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def documents(analyzer):
    given = [Document(STORY, id="=<b>mill</b>"), Document("Il ponte è crollato a gennaio.")]
    # The text gives the denial no time, so any is the ranker's guess. `mill_story` has one that is stated.
    results = analyzer.pipe(given, date="2024-03-13", explain=True)
    return [replace(d, events=tuple(replace(event, denial_time=None) for event in d.events)) for d in results]


@pytest.fixture
def show(page, tmp_path):
    def open_with(documents):
        with (tmp_path / "page.html").open("w", encoding="utf-8") as out:
            write_page(documents, out)
        page.goto((tmp_path / "page.html").as_uri())

    return open_with


def test_markup_stays_text_and_marks_sit_on_their_words(page, show, documents):
    show(documents)
    assert page.locator("#texts p").all_text_contents() == [*STORY.split("\n\n"), documents[1].text]
    assert page.locator("#texts h2").first.inner_text().startswith("=<b>mill</b>")
    assert (page.title(), page.locator("img, main b").count()) == ("factwhen", 0)
    marks = page.locator("#texts mark")
    assert marks.all_text_contents() == [e.text for document in documents for e in document.events if e.status]
    look = "m => [getComputedStyle(m).color, getComputedStyle(m).textDecorationStyle + getComputedStyle(m).textDecorationLine, getComputedStyle(m, '::after').content]"  # noqa: E501
    assert [len(set(kind)) for kind in zip(*(marks.nth(i).evaluate(look) for i in range(3)), strict=True)] == [3, 3, 3]


def test_each_block_is_shown_apart_and_the_heading_says_where_the_date_was_found(page, show, analyzer):
    lines = ["Published: 13 March 2024", "- 😀 the mill closed", "- the ferry sank"]
    show([analyzer.analyze(Document("{}\n\n{}\n{}".format(*lines), id=-12))])
    assert page.locator("#texts p").all_text_contents() == lines
    expect(page.locator("#texts h2")).to_have_text("-12 · 2024-03-13 (from its dateline)")
    expect(page.locator("#list .row").last).not_to_contain_text("mill")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download CSV").click()
    rows = csv.DictReader(started.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row["document"] for row in rows} == {"-12"}


def test_a_long_id_keeps_its_digits(page, show, documents):
    show([replace(documents[1], id=1767891234567890123)])
    expect(page.locator("#texts h2")).to_contain_text("1767891234567890123")


def test_hover_and_focus_give_the_score_the_cues_and_the_date(page, show, documents):
    show(documents)
    page.locator("#texts mark", has_text="closed").hover()
    expect(page.locator("#detail")).to_contain_text("2024-03-08, from “Friday”")
    page.locator("#texts mark", has_text="sold").focus()
    for words in ("Counterfactual", "Score−", "Cuesnot"):
        expect(page.locator("#detail")).to_contain_text(words)
    assert page.evaluate("String([...CSS.highlights.get('cue')][0])") == "not"
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_be_hidden()


def test_the_timeline_is_in_order_and_leads_to_the_text(page, show, documents):
    show(documents)
    marks = page.locator("#chart [data-entry]")
    assert marks.all_text_contents() == ["✓ crollato", "✓ closed", "? reopen"]
    assert sorted(lefts := [marks.nth(i).bounding_box()["x"] for i in range(3)]) == lefts
    marks.nth(1).locator("text").click()
    assert page.locator("#texts .chosen, #list .chosen mark").all_text_contents() == ["closed", "closed"]


def test_filters_search_and_downloads(page, show, documents):
    show(documents)
    rows = page.locator("#list mark")
    page.get_by_label("Search").fill("E CROLLATO")
    expect(rows).to_have_text(["crollato"])
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("From").fill("2024-03-01")
    expect(rows).to_have_text(["closed", "reopen"])
    page.get_by_label("Uncertain").first.uncheck()
    expect(rows).to_have_text(["closed"])

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        return started.value.path()

    expected = list(factwhen.select(documents, status="happened,claimed,planned,denied", since="2024-03"))
    assert list(factwhen.read_results(download("Download JSONL"))) == expected
    (row,) = csv.DictReader(download("Download CSV").read_text(encoding="utf-8-sig").splitlines())
    assert list(row) == list(COLUMNS)
    assert (row["document"], row["sentence"]) == ("'=<b>mill</b>", "😀 The mill closed on Friday.")


def test_ten_thousand_events_draw_few_nodes_and_all_can_be_reached(page, show, documents):
    (event,), step = documents[1].events, timedelta(days=1)
    first = event.anchors[0].earliest
    anchors = (replace(event.anchors[0], earliest=first - i * step, latest=first - i * step) for i in range(10_000))
    show(replace(documents[1], id=f"n{i}x", events=(replace(event, anchors=(a,)),)) for i, a in enumerate(anchors))
    expect(page.locator("#summary")).to_have_text("10,000 events in 10,000 documents")
    assert page.locator("*").count() < 2000
    page.locator("#list .row").first.click()
    expect(page.locator("#texts h2").last).to_contain_text("n9999x")
    page.get_by_label("Search").fill("n7777x")
    expect(page.locator("#summary")).to_contain_text("1 of 10,000")
    page.get_by_label("Search").fill("")
    page.locator("#chart .bar").nth(5).click()
    expect(page.locator("#summary")).to_contain_text("92 of 10,000")
    assert page.get_by_label("From").input_value() == "1997-10-01"


def test_the_service_shows_pasted_and_dropped_text(page, service):
    page.goto(service)
    page.get_by_label("Text", exact=True).fill("She failed to sign it yesterday.")
    page.get_by_role("button", name="Analyse").click()
    expect(page.get_by_role("alert")).to_contain_text("Give the day of writing")
    page.locator("#texts mark", has_text="sign").hover()
    expect(page.locator("#detail")).to_contain_text("Cuesfailed")

    dropped = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "ponte.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(dropped, list("Il ponte è crollato.".encode("cp1252")))
    expect(page.locator("#texts p")).to_have_text("Il ponte è crollato.")
    expect(page.get_by_role("alert")).to_contain_text("ponte.txt: some bytes are not UTF-8")


def test_inferred_dates_bounds_and_denials_are_put_in_words(page, show):
    show([STORY_OF_DATES])
    rows = page.locator("#list .row").all()
    shown = {row.locator("mark").inner_text(): row.locator(".when span").all_text_contents() for row in rows}
    assert shown == {word: [words.replace("T09", " 09") for words in when] for word, when in IN_WORDS.items()}
    assert list(shown)[:4] == ["left", "closed", "sold", "reopen"]
    page.get_by_role("button", name="Show the whole span").click()
    labels = ["✓ left (date inferred)", "✓ closed", "✗ sold (denied)", "✗ reopen (denied)"]
    assert page.locator("#chart [data-entry]").all_text_contents() == labels
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#list mark")).to_have_count(len(IN_WORDS))
    for word, detail in (
        ("left", "When2024-03-08 (inferred), from “Friday at 9:00”, 60% sure"),
        ("sold", "Whennot on 2024-03-11, from “Monday”, 80% sure"),
        ("pay", "Boundsby 2024-03-15, from “15 March”, 90% sure"),
    ):
        page.locator("#texts mark", has_text=word).focus()
        expect(page.locator("#detail")).to_contain_text(detail)


def test_bars_say_how_many_dates_are_inferred_or_denied(page, show):
    show([STORY_OF_DATES] * 10)
    expect(page.locator("#chart p")).to_contain_text("30 events (10 denied, 10 with an inferred date)")


def test_date_filters_and_downloads_are_the_librarys(page, show):
    def download(name):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        return started.value.path()

    def cells(text):
        return {row["event"]: row | {"sentence": ""} for row in csv.DictReader(text.splitlines())}

    show([STORY_OF_DATES])
    for filters, events in RANGES:
        page.locator("#since").fill(filters.get("since", ""))
        page.locator("#until").fill(filters.get("until", ""))
        page.get_by_label("Date confidence").fill(str(round(100 * filters.get("min_date_confidence", 0))))
        assert set(page.locator("#list mark").all_text_contents()) == events
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#list mark")).to_have_count(len(IN_WORDS))
    for least in (85, 0):
        page.get_by_label("Date confidence").fill(str(least))
        expected = list(factwhen.select(STORY_OF_DATES, min_date_confidence=least / 100))
        assert list(factwhen.read_results(download("Download JSONL"))) == expected
        with whole_table(expected, keep_empty=False) as table:
            write_csv(table, out := StringIO())
        assert cells(download("Download CSV").read_text(encoding="utf-8-sig")) == cells(out.getvalue())


def test_a_claim_has_its_own_look_and_never_lacks_its_source(page, show):
    show([CLAIMS])
    legend = ["Happened 3", "Claimed 2", "Planned 1", "Uncertain 1", "Denied 1"]
    assert page.locator("#values label").all_text_contents() == legend
    rows = {row.locator("mark").inner_text(): row.inner_text() for row in page.locator("#list .row").all()}
    assert rows.keys() == {event.text for event in SHOWN} == {*page.locator("#texts mark").all_text_contents()}
    assert all(event.statement in rows[event.text] and event.status.title() in rows[event.text] for event in SHOWN)
    assert page.locator("#chart [data-entry]").all_text_contents() == ["❝ forged (claimed: The company)"]
    for word, source in SOURCES.items():
        assert f"source: {source}" in rows[word]
        page.locator("#texts mark", has_text=word).focus()
        expect(page.locator("#detail")).to_contain_text(f"Source{source}")
    look = "m => [getComputedStyle(m).color, getComputedStyle(m, '::after').content]"
    colours, signs = zip(*(mark.evaluate(look) for mark in page.locator("#texts mark").all()), strict=True)
    assert (len(set(colours)), "The company" in signs[1], "allegedly" in signs[2]) == (5, True, True)
    assert page.locator("main b").count() == 0
    page.get_by_label("Search").fill("unnamed")
    expect(page.locator("#list mark")).to_have_text(["fled"])


def test_downloads_have_the_sources_and_the_mentions_of_no_situation(page, show):
    def download(name):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        return started.value.path()

    def cells(text):
        return {row["event"]: list(row.items())[-7:] for row in csv.DictReader(text.splitlines())}

    show([CLAIMS])
    with whole_table([CLAIMS], keep_empty=False) as table:
        write_csv(table, out := StringIO())
    assert cells(download("Download CSV").read_text(encoding="utf-8-sig")) == cells(out.getvalue())
    assert list(factwhen.read_results(download("Download JSONL"))) == [CLAIMS]
    page.get_by_label("Claimed").first.uncheck()
    expected = factwhen.select(CLAIMS, status="happened,planned,uncertain,denied")
    assert list(factwhen.read_results(download("Download JSONL"))) == list(expected)


def test_a_model_without_profiles_still_lists_its_events(page, show):
    show([UNJUDGED])
    expect(page.locator("#list mark")).to_have_text(["forged", "stole"])
