"""The page in Chromium, beside the command that it must agree with."""

import shutil

import pytest
from depot_files import save
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def tab(browser):
    """Tests share it, since a new one is slow to open."""
    page, faults = browser.new_context().new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "blob:", "http://127.0.0.1:")) or faults.append(r.url))
    return page, faults


@pytest.fixture
def page(tab):
    """A test fails if its page reports an error, or asks anything of a host that the test did not start."""
    page, faults = tab
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    page.evaluate("try { localStorage.clear(); sessionStorage.clear() } catch {}")
    assert faults == []


class Shown:
    def __init__(self, page, cli, folder):
        self.page, self.cli, self.folder, self.pages = page, cli, folder, 0
        self.results = folder / "results.jsonl"

    def open(self, documents, *options, command="timeline"):
        """The page's HTML."""
        self.pages += 1
        path = self.folder / f"page-{self.pages}.html"
        status, _, self.errors = self.cli(command, save(self.results, documents), *options, "-o", path)
        assert status == 0
        self.page.goto(path.as_uri())
        return path.read_text("utf-8")

    @property
    def statements(self):
        return self.page.locator(".row:not(.dropped) .what button")

    def row(self, words):
        return self.page.locator(".row", has=self.page.locator(".what button", has_text=words))

    def press(self, name):
        """A button of the open entry, or else one of the page's tools. It does not wait for frames, as a click does."""
        buttons = self.page.locator("#reader[open] button:not(.link), body:not(:has(#reader[open])) .tools button")
        buttons.filter(has_text=name, visible=True).dispatch_event("click")

    def download(self, button):
        """Chromium drops a page's downloads past ten in a second."""
        self.page.wait_for_timeout(120)
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path()

    def written(self, suffix, *options):
        path = self.folder / f"expected.{suffix}"
        assert self.cli("timeline", self.results, *options, "-o", path)[0] == 0
        return path.read_bytes()

    def assert_downloads_equal(self, *options):
        """To the files of `factwhen timeline` with these options."""
        for suffix in ("csv", "jsonl"):
            found = self.download(f"Download {suffix.upper()}").read_bytes()
            assert found.decode().split("\n") == self.written(suffix, *options).decode().split("\n")


@pytest.fixture
def shown(page, cli, tmp_path, merge):
    return Shown(page, cli, tmp_path)
