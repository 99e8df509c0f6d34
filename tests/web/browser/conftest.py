"""Real browsers: a projector and phones, each with storage of its own."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
OVERFLOW = """() => {
  const stage = document.querySelector(".stage");
  const tall = stage && innerWidth > 800 && stage.scrollHeight > stage.clientHeight + 1;
  return Boolean(tall || document.documentElement.scrollWidth > innerWidth);
}"""


# Playwright runs an event loop in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)  # or else Playwright's own
    with sync_playwright() as playwright:
        yield (started := playwright.chromium.launch(executable_path=found, timeout=180_000))
        started.close()


@pytest.fixture
def visit(browser):
    """Opens a page, which may raise no error and ask nothing of another address."""
    contexts, trouble = [], []

    def open_page(url, phone=True, name=None):
        size = PHONE if phone else PROJECTOR
        contexts.append(browser.new_context(reduced_motion="reduce", **size))
        page, own = contexts[-1].new_page(), ("/".join(url.split("/")[:3]) + "/", "blob:")
        page.set_default_timeout(90_000)
        page.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.press_button = lambda name: page.get_by_role("button", name=name, exact=True).click()
        page.goto(url)
        if name:
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
            page.get_by_role("button", name="Menu").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble


@pytest.fixture(scope="session")
def audit():
    """Waits for a text, and then has axe check the page, which must also fit its screen."""
    axe = Axe()

    def check(page, text):
        page.get_by_text(text).first.wait_for()
        # axe cannot judge contrast over a gradient, and this one is faint.
        page.evaluate("document.getElementById('backdrop')?.remove()")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert not page.evaluate(OVERFLOW)

    return check
