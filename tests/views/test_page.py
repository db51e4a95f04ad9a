"""Reading, filtering and downloading in the page."""

import csv
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest
from claim_story import CLAIMS, UNJUDGED
from depot_files import CASE, COMPLAINT, REPLY, document, told
from mill_story import RANGES, STORY
from playwright.sync_api import expect

import factwhen
from factwhen import Block, BlockKind, Cue, DateSource
from factwhen.chronology.rows import rows_of

MARKUP = '</script><img src="http://localhost:9/x" onerror="document.title=1"><!-- $& $script'
ODD = document(
    1767891234567890123,
    f'😀 =SUM(1) was "typed", then;=2 \x85 erased. {MARKUP} was pasted.',
    told("typed", "happened", '=SUM(1) was "typed"', "2024-03-09", sure=1.0),
    told("erased", "uncertain", None, "2024-03-10", sure=0.00001),
    told("pasted", "happened", f"{MARKUP} was pasted"),
    date="2024-03-13T09:00:00+01:00",
    title=f"-<b>\u2028{MARKUP}",
)
EVERYTHING = [*CASE, STORY, CLAIMS, ODD]


def dated(*values):
    """A document with one event for each date."""
    text = " ".join(f"It rang{number}x." for number in range(len(values)))
    events = (told(f"rang{i}x", "happened", f"It rang{i}x", value) for i, value in enumerate(values))
    return document("bells", text, *events)


def sections(page):
    """How many rows each has."""
    found = {}
    for is_heading, words in page.locator("#rows tr").evaluate_all(
        "own => own.map(r => [r.matches('.section'), r.textContent])"
    ):
        name = words if is_heading else [*found][-1]
        found[name] = found.get(name, -1) + 1
    return found


def labels(page):
    return page.locator(".bar").evaluate_all("bars => bars.map(bar => bar.getAttribute('aria-label'))")


def test_rows_say_what_the_command_says_and_minor_ones_wait_for_the_switch(shown, page):
    shown.open(EVERYTHING)
    for all in (False, True):
        page.get_by_role("switch").set_checked(all)
        rows = list(rows_of(factwhen.timeline(EVERYTHING, all=all)))
        cells = page.locator(".row").evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")
        assert cells == [
            [
                row.when,
                "".join((row.what, *row.notes)),
                (row.status.capitalize() or "No status") + row.source,
                "".join((*map(str, row.citations), row.also)),
            ]
            for row in rows
        ]
    expect(shown.row("Dunn forged")).to_contain_text("but denied by His lawyer in “Reply”")
    assert "case/complaint.pdf" not in page.locator("#list").inner_text()


def test_the_switch_starts_on_with_all_or_where_nothing_is_key(shown, page):
    shown.open(CASE, "--all")
    expect(shown.statements).to_have_count(5)
    shown.open([UNJUDGED], command="convert")
    expect(shown.statements).to_have_count(2)


def test_a_long_statement_is_whole_on_a_phone(shown, page):
    statement = "After " + "a very long wait and " * 20 + "x" * 80 + " the depot burned"
    page.set_viewport_size({"width": 360, "height": 640})
    shown.open([document("a", f"{statement}.", told("burned", "happened", statement, "2024-03-11"))])
    assert shown.statements.inner_text() == statement
    assert shown.statements.evaluate(
        "own => own.scrollHeight <= own.clientHeight && own.scrollWidth <= own.clientWidth"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_stays_text_and_marks_sit_on_their_words(shown, page):
    shown.open([ODD])
    assert page.title() == page.locator("#title").text_content() == f"Timeline: -<b> {MARKUP}"
    shown.row("was pasted").click()
    assert page.locator("#paragraphs p").all_text_contents() == [ODD.text]
    assert page.locator("mark").all_text_contents() == ["typed", "erased", "pasted"]
    expect(page.locator("#article-title")).to_contain_text("Written on 13 March 2024 · 1767891234567890123")
    assert page.locator("img, #list b, #reader b").count() == 0


def test_each_block_is_shown_apart_and_the_heading_says_where_the_date_was_found(shown, page):
    lines = ["# Log", "- 😀 the mill closed", "- the ferry sank"]
    own = document("log", "\n".join(lines), told("closed", "happened"), told("sank", "denied"))
    blocks = Block(2, 5, BlockKind.HEADING), Block(8, 25, BlockKind.LIST_ITEM), Block(28, 42, BlockKind.LIST_ITEM)
    shown.open([replace(own, blocks=blocks, date_source=DateSource.DATELINE)])
    shown.statements.first.click()
    assert page.locator("#paragraphs p").all_text_contents() == lines
    expect(page.locator("#article-title")).to_contain_text("13 March 2024 (from its dateline)")
    page.locator("mark", has_text="sank").click()
    expect(page.locator("#statement")).to_contain_text("“sank” in")


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_the_article_is_one_key_away_and_on_screen_and_focus_returns(shown, page, size):
    filler = "Nothing of note is in this paragraph, which only takes up room.\n\n" * 200
    long = document("long", f"{filler}A clerk forged more. {filler}", told("forged", "claimed"), title="Long")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    shown.open([*CASE, long])
    (button := shown.row("Dunn forged").get_by_role("button")).focus()
    page.keyboard.press("Enter")
    expect(mark := page.locator("mark.own")).to_be_focused()
    expect(mark).to_be_in_viewport(ratio=0.99)
    page.locator("#mentions button", has_text="Long").click()
    expect(page.locator("#article-title")).to_contain_text("Long")
    expect(mark).to_be_in_viewport(ratio=0.99)
    assert page.locator("#paragraphs p").count() < 100
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("Escape")
    expect(shown.row("The depot burned").get_by_role("button")).to_be_focused()


def test_hover_and_focus_give_a_mentions_details_and_light_their_words(shown, page):
    start = CLAIMS.text.index("denies")
    events = (replace(e, cues=(Cue(start, start + 6, effect=-2.5),)) if e.text == "stole" else e for e in CLAIMS.events)
    shown.open([replace(CLAIMS, events=tuple(events)), STORY])
    shown.row("Dunn forged").click()
    for words in ("SourceThe company", "AgentMr. Dunn", "PlaceLeeds", "8 March 2024, from “Friday”, 90%", "Score+0.4"):
        expect(page.locator("#detail")).to_contain_text(words)
    lit = "name => [...CSS.highlights.get(name)].map(String)"
    assert [page.evaluate(lit, name) for name in ("source", "date")] == [["The company"], ["Friday"]]
    page.keyboard.press("ArrowRight")
    expect(page.locator("#detail")).to_contain_text('unnamed ("allegedly")')
    page.locator("mark", has_text="stole").hover()
    expect(page.locator("#detail")).to_contain_text("Cuesdenies (−2.5)")
    assert page.evaluate(lit, "cue") == ["denies"]
    look = "marks => new Set(marks.map(mark => getComputedStyle(mark).textDecorationStyle)).size"
    assert page.locator("mark").evaluate_all(look) == 5


def test_downloads_are_the_commands_byte_for_byte(shown, page):
    shown.open(EVERYTHING)
    shown.assert_downloads_equal()
    page.get_by_role("switch").check()
    shown.assert_downloads_equal("--all")
    for least in (70, 90):
        page.get_by_label("Date confidence").select_option(label=f"≥ {least}%")
        shown.assert_downloads_equal("--all", "--min-date-confidence", least / 100)
    for status in ("happened", "none"):
        page.locator(f"#statuses [value={status}]").uncheck()
    page.locator("#since").fill("2024-03-08")
    options = ("--status", "claimed,planned,uncertain,denied", "--since", "2024-03-08", "--min-date-confidence", 0.9)
    shown.assert_downloads_equal("--all", *options)
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("switch")).not_to_be_checked()
    shown.assert_downloads_equal()


def test_denied_is_one_set_in_the_box_the_list_and_the_download(shown, page):
    shown.open(EVERYTHING)
    for status in ("happened", "claimed", "planned", "uncertain"):
        page.locator(f"#statuses [value={status}]").uncheck()
    denied = factwhen.timeline(EVERYTHING).denied
    expect(page.locator("#statuses label", has_text="Denied")).to_have_text(f"Denied {len(denied)}")
    expect(page.locator(".row .status")).to_have_text(["Denied"] * len(denied))
    shown.assert_downloads_equal("--status", "denied")


def test_ranges_and_confidence_keep_what_the_commands_filters_keep(shown, page):
    shown.open([STORY, COMPLAINT])
    page.get_by_label("Search").fill("MÌLL")
    for filters, words in (own for own in RANGES if own[0].get("min_date_confidence") != 0.81):
        page.locator("#since").fill(filters.get("since", ""))
        page.locator("#until").fill(filters.get("until", ""))
        page.get_by_label("Date confidence").select_option(label="≥ 80%" if "min_date_confidence" in filters else "any")
        assert {re.match("“(.*?)”", own)[1] for own in shown.statements.all_text_contents()} == words
    page.get_by_role("button", name="Clear").click()
    for least, left in ((90, len(STORY.events)), (91, 0)):
        page.locator("#confidence").fill(str(least))
        expect(shown.statements).to_have_count(left)


def test_filters_and_zoom_survive_a_reload_and_a_backward_range_gets_a_message(shown, page):
    shown.open(EVERYTHING)
    page.get_by_label("Search").fill("the")
    page.get_by_role("switch").check()
    page.locator("#statuses [value=planned]").uncheck()
    page.get_by_label("Date confidence").select_option(label="≥ 70%")
    page.locator("#since").fill("2024-03-01")
    page.locator(".bar").first.click()
    before = page.locator("#timeline").inner_text()
    assert "Zoomed to" in before and "From and To leave out" in before
    page.reload()
    assert (page.locator("#timeline").inner_text(), page.get_by_label("Search").input_value()) == (before, "the")
    page.locator("#until").fill("2024-02-01")
    expect(page.locator("#range-error")).to_contain_text("“From” is after “To”")
    expect(page.get_by_role("button", name="Download CSV")).to_be_disabled()


def test_wider_periods_go_apart_and_bars_agree_with_lists(shown, page):
    days = [f"2024-03-{day:02}" for day in (1, 5, 5, 5, 12, 20, 20, 31)]
    shown.open([dated("20", "202", "2024", "2024", "2024-W10", "2024-03-05T09:00", *days)])
    page.locator("#since").fill("2024-03-01")
    page.locator("#until").fill("2024-03-31")
    assert [*sections(page).items()] == [("Dated", 10), ("Longer periods, which reach beyond these dates", 4)]
    expect(page.locator("#chart-note")).to_have_text("The bars count 9 entries. 5 more span longer than a bar.")
    bars = labels(page)
    assert bars[:2] == ["1 March 2024: 1 entry (1 happened)", "5 March 2024: 4 entries (4 happened)"]
    for number, label in enumerate(bars):
        page.locator(".bar").nth(number).click()
        assert f": {sections(page)['Dated']} entr" in label
        page.get_by_role("button", name="Zoom out").click()
    expect(page.locator(".bar").first).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#bar-label")).to_have_text(bars[1])


def test_no_zoom_drops_undated_or_denied_entries(shown, page):
    def downloaded():
        rows = csv.DictReader(shown.download("Download CSV").read_text("utf-8-sig").splitlines())
        return [row["statement"] for row in rows]

    shown.open([STORY, dated("1921", "BC0044", *["2024-03-09"] * 12)])
    whole = shown.statements.all_text_contents()
    undated = whole[-sections(page)["Undated"] :]
    assert any("died" in own for own in undated)
    page.get_by_role("button", name="Show the whole span").click()
    assert shown.statements.all_text_contents() == downloaded() == whole
    page.get_by_role("button", name="Zoom out").click()
    box = page.locator("#plot").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + 10)
    page.mouse.up()
    expect(page.locator("#summary")).to_contain_text(re.compile(r"Zoomed to .*, which leaves out \d+ dated entries"))
    assert len(listed := shown.statements.all_text_contents()) < len(whole)
    assert (listed[-len(undated) :], sorted(downloaded())) == (undated, sorted(listed))


def test_thousands_of_entries_draw_few_nodes_and_all_can_be_reached(shown, page):
    days = [str(date(2019, 1, 1) + timedelta(number)) for number in range(1200)]
    shown.open([dated(*days, None)])
    assert page.locator("*").count() < 2000
    page.locator(".row").last.scroll_into_view_if_needed()
    expect(shown.statements).to_have_count(200)
    page.get_by_role("button", name="Undated 1").click()
    expect(shown.row("rang1200x").get_by_role("button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("mark.own")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.get_by_label("Search").fill("rang777x")
    expect(page.locator("#summary")).to_have_text("1 of 1,201 entries.")


@pytest.mark.parametrize(
    ("command", "options"),
    [("timeline", ["--about", "Dunn"]), ("timeline", ["--status", "claimed"]), ("convert", ["--status", "claimed"])],
)
def test_a_page_holds_only_what_its_entries_cite_and_no_filter_hides_a_denial(shown, command, options):
    secret = document("hr/secret.txt", "Ames resigned.", told("resigned", "happened", day="2024-03-01"), title="Ames")
    html = shown.open([COMPLAINT, replace(REPLY, meta={"salary": "ninety"}), secret], *options, command=command)
    assert [words for words in ("Ames", "secret", "resigned", "salary", "ninety") if words in html] == []
    expect(shown.row("Dunn forged")).to_contain_text("denied by His lawyer")
    shown.assert_downloads_equal(*options)


def test_a_narrow_axis_has_dates(shown, page):
    page.set_viewport_size({"width": 390, "height": 800})
    days = (told("sank", "happened", "It sank", "2024-03-08"), told("rose", "happened", "It rose", "2024-04-02"))
    shown.open([document("d", "It sank. It rose.", *days, date="2024-04-05")], "--all")
    expect(page.locator(".axis span").first).to_have_text("8 Mar 2024")
