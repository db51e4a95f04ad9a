"""Correcting in the page. What it then downloads is held against the command, given the file that it saved."""

import json
from dataclasses import replace

import pytest
from claim_story import CLAIMS
from depot_files import CASE, COMPLAINT, REPLY, correction, document, records, save_corrections, told
from mill_story import STORY
from playwright.sync_api import expect

import factwhen
from factwhen.chronology import timeline as making
from factwhen.chronology.disagreements import disagreement_between

LOG = document(
    "log",
    "A bus crashed at dawn. The depot burned on Monday. Staff met.",
    told("crashed", "happened", "A bus crashed", "2024-03-02"),
    told("burned", "happened", "The depot burned", "2024-03-11", stated=False, sure=0.75),
    told("met", "happened", "Staff met"),
    date="2024-03-15T09:00:00+01:00",
    title="Log",
)


def act(shown, words, button):
    shown.row(words).first.dispatch_event("click")
    shown.press(button)
    shown.press("Close")


def edit(shown, words, **changes):
    shown.row(words).first.dispatch_event("click")
    shown.press("Edit")
    for name, value in changes.items():
        field = shown.page.locator(f"#new-{name}" if value else "#no-date")
        field.select_option(value) if name == "status" else field.fill(value) if value else field.check()
    shown.page.get_by_role("button", name="Apply").click()
    shown.press("Close")


def split(shown, words, *titles):
    shown.row(words).first.dispatch_event("click")
    for title in titles:
        shown.page.get_by_label(f"Split off {title}").check()
    shown.press("Split off")
    shown.press("Close")


def saved(shown):
    return json.loads(shown.download("Save corrections").read_text("utf-8"))["corrections"]


def assert_as_the_command(shown, *options):
    shown.assert_downloads_equal("--corrections", shown.download("Save corrections"), *options)


def test_each_kind_of_correction_is_marked_and_downloads_as_the_command_applies_it(shown, page):
    shown.open([*CASE, LOG])
    act(shown, "The depot burned", "Confirm")
    act(shown, "Staff met", "Drop")
    edit(shown, "Dunn forged", date="2024-03-12 06:30", status="denied", statement='=Dunn  "forged";+nothing')
    split(shown, "crashed", "Log")
    assert page.locator(".row .reviewed").all_text_contents() == [
        "Reviewed: split off.",
        "Reviewed: confirmed.",
        "Reviewed: date, status and wording corrected.",
    ]
    expect(shown.row("forged").locator(".when")).to_have_text("not on 12 March 2024, 06:30")
    expect(page.locator(".row.dropped")).to_contain_text("Staff met")
    assert all(own["seen"].keys() == {"date", "status", "statement"} for own in saved(shown))
    assert_as_the_command(shown)


def test_corrections_of_corrections_and_of_every_kind_of_date(shown, page):
    shown.open([*CASE, LOG, STORY, CLAIMS], "--all")
    for word, value in {"pay": "2023", "paid": "0800-02", "ran": None, "left": "2024-03-08", "closed": None}.items():
        edit(shown, f"“{word}”" if word != "ran" else "ran the depot", **{"date": value})
    edit(shown, "Staff met", date="2024-02-29")
    edit(shown, "The depot burned", date="2024-03-11T23:30:05Z")
    edit(shown, "“sold”", status="happened")
    edit(shown, "“may”", status="claimed")
    edit(shown, "Dunn fled", status="uncertain")
    act(shown, "Dunn fled", "Confirm")
    edit(shown, "Dunn fled", status="claimed", statement="Dunn left")
    act(shown, "“leaked”", "Confirm")
    act(shown, "The company says", "Confirm")
    assert_as_the_command(shown, "--all")
    page.get_by_role("switch").uncheck()
    page.get_by_label("Date confidence").select_option(label="≥ 90%")
    assert_as_the_command(shown, "--min-date-confidence", 0.9)


def test_an_impossible_date_is_refused_in_words(shown, page):
    shown.open(CASE)
    shown.row("crashed").click()
    shown.press("Edit")
    for value in ("2023-02-29", "12/03/2024", "2024-03-12 24:00", "0000"):
        page.locator("#new-date").fill(value)
        page.keyboard.press("Enter")
        expect(page.locator("#editor-error")).to_contain_text("There is no such date")
    expect(page.locator("#save")).to_be_disabled()


def test_a_split_takes_its_side_of_a_dispute_and_leaves_earlier_corrections_behind(shown):
    shown.open(CASE)
    edit(shown, "Dunn forged", statement="Dunn faked receipts")
    split(shown, "Dunn faked", "Reply")
    expect(shown.row("Dunn forged anything")).to_contain_text("Denied")
    edit(shown, "Dunn forged anything", date="2024-03")
    assert_as_the_command(shown)


def test_what_the_page_cannot_sum_up_after_a_split_is_provisional(shown):
    def mentions(lines):
        return sorted(sorted(own["document"] for own in json.loads(line)["mentions"]) for line in lines.splitlines())

    stray = document("stray", "Ames forged a will.", told("forged", "claimed", "Ames forged"), title="Stray")
    shown.open([*CASE, stray])
    split(shown, "Dunn forged", "Stray")
    expect(shown.row("Dunn forged")).to_contain_text("denied by His lawyer")
    expect(shown.row("Dunn forged")).to_contain_text("Provisional")
    assert shown.download("Download CSV").read_text("utf-8").count("Provisional after a split.") == 1
    expected = shown.written("jsonl", "--corrections", shown.download("Save corrections"))
    assert mentions(shown.download("Download JSONL").read_bytes()) == mentions(expected)
    act(shown, "Dunn forged", "Confirm")
    expect(shown.row("Dunn forged")).not_to_contain_text("Provisional")
    assert_as_the_command(shown)


def test_a_stray_mention_leaves_its_entry_as_it_was_and_a_dropped_account_is_not_cited(shown, monkeypatch):
    def groups_of(works):
        found = by_words(works)
        one, other = (next(own for own in found if own.mentions[0].event.text == word) for word in ("sank", "went"))
        differ = [disagreement_between(one.mentions[0], other.mentions[0])]
        return [own._replace(elsewhere=differ) if own in (one, other) else own for own in found]

    by_words = making.groups_of
    monkeypatch.setattr(making, "groups_of", groups_of)
    ferry = told("sank", "happened", "The ferry sank off Hull", "2024-03-01")
    documents = [document(id, f"The ferry sank off Hull, {id} wrote.", ferry, title=id) for id in "AB"]
    documents += [
        document("C", "A raft sank.", told("sank", "happened", "A raft sank"), title="C"),
        document("D", "The ferry went down.", told("went", "happened", "It went down", "2024-03-02"), title="D"),
    ]
    shown.open(documents)
    shown.assert_downloads_equal()
    split(shown, "ferry sank", "C")
    expect(shown.row("ferry sank")).to_contain_text("but on 2 March 2024 in “D”")
    assert_as_the_command(shown)
    act(shown, "went down", "Drop")
    expect(shown.row("ferry sank")).not_to_contain_text("“D”")
    assert_as_the_command(shown)


def test_work_survives_a_reload_stays_with_its_page_and_can_be_undone(shown, page):
    shown.open(CASE)
    address, before = page.url, page.locator("#rows").inner_text()
    act(shown, "crashed", "Drop")
    edit(shown, "burned", status="uncertain")
    split(shown, "Dunn forged", "Reply")
    after = page.locator("#rows").inner_text()
    shown.open([COMPLAINT])
    expect(page.locator("#save")).to_be_disabled()
    page.goto(address)
    assert page.locator("#rows").inner_text() == after != before
    act(shown, "crashed", "Restore")
    shown.press("Undo")
    assert page.locator("#rows").inner_text() == after
    act(shown, "burned", "Undo its corrections")
    act(shown, "crashed", "Restore")
    page.reload()
    shown.press("Undo")
    assert page.locator("#rows").inner_text() == before


def test_the_page_says_if_it_cannot_keep_corrections(shown, page):
    shown.open(CASE)
    other = page.context.new_page()
    other.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})")
    other.goto(page.url)
    expect(other.locator("main .unkept")).to_contain_text("not keeping your corrections")
    other.locator(".row").first.click()
    other.get_by_role("button", name="Confirm").click()
    expect(other.locator("#save")).to_have_text("Save corrections (1)")
    other.close()
    expect(page.locator("main .unkept")).to_be_hidden()


def test_a_saved_file_loads_once_and_what_does_not_fit_is_kept(shown, page):
    shown.open([*CASE, LOG])
    act(shown, "Staff met", "Confirm")
    edit(shown, "Dunn forged", date="2024-02")
    split(shown, "Dunn forged", "Reply")
    file, corrections = shown.download("Save corrections"), saved(shown)
    shown.open(CASE)
    for notice in ("3 corrections loaded. The entries here do not match 1 of them", "has all of these"):
        page.locator("#corrections").set_input_files(file)
        expect(page.locator("#notice")).to_contain_text(notice)
    assert saved(shown) == corrections
    assert_as_the_command(shown)


def test_a_bad_file_loads_nothing(shown, page):
    good = correction(records(factwhen.timeline(CASE))["burned"], confirm=True)
    shown.open(CASE)
    for content, cause in (
        ("{", "damaged"),
        ({"format": 2, "corrections": [good]}, "another version"),
        ({"format": 1, "corrections": [good, good | {"date": "2024-13"}]}, "Correction 2 has a “date”"),
        ({"format": 1, "corrections": [good | {"confirmed": True}]}, "“confirmed”"),
        ({"format": 1, "corrections": [None]}, "“mentions”"),
    ):
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        page.locator("#corrections").set_input_files({"name": "c.json", "mimeType": "text/plain", "buffer": data})
        expect(page.locator("#notice")).to_contain_text(cause)
    expect(page.locator("#save")).to_be_disabled()


@pytest.mark.parametrize("options", [[], ["--status", "denied,uncertain"]])
def test_a_page_carries_on_the_corrections_that_made_it(shown, page, tmp_path, options):
    known = records(factwhen.timeline([*CASE, LOG]))
    earlier = save_corrections(
        tmp_path / "earlier.json",
        correction(known["met"], confirm=True),
        correction(known["crashed"], drop=True),
        correction(known["burned"], status="uncertain"),
        correction(known["forged"], status="denied", date="2024-03", confirm=True),
    )
    shown.open([COMPLAINT, replace(REPLY, id="renamed.pdf")], "--corrections", earlier, *options)
    assert "correction 1 (confirmed) no longer fits" in shown.errors
    page.get_by_label("Date confidence").select_option(label="≥ 70%")
    shown.assert_downloads_equal("--corrections", earlier, "--min-date-confidence", 0.7, *options)
    page.get_by_label("Date confidence").select_option(label="any")
    page.locator("#carried summary").click()
    expect(page.locator("#carried li")).to_contain_text(["Staff met.", "A van crashed.", "uncertain", "denied"])
    edit(shown, "Dunn forged", status="uncertain")
    act(shown, "burned", "Confirm")
    assert [own["mentions"][0]["text"] for own in saved(shown)] == [
        *("met", "crashed", "burned", "forged"),
        *("forged", "burned"),
    ]
    assert_as_the_command(shown, *options)
