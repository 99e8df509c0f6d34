"""Draw table.png: the big screen and two phones, photographed at a real `ofakind serve`."""

import base64
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PROMPTS = "category,adjective\nZoo Animals,Heaviest\nZoo Animals,Funniest\nZoo Animals,Laziest\n"
CARDS = {
    "Ann": ("elephant", "meerkat", "sloth"),
    "Bo": ("elefants", "monkey", "koala"),
    "Cy": ("hippo", "penguin", "sloth"),
    "Di": ("hippopotamus", "monkey", "lion"),
    "Ed": ("elephant", "llama", "panda"),
    "Flo": ("rhino", "otter", "sloth"),
}
SCREEN, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 720}
LOOK = """
body { display: inline-flex; gap: 28px; margin: 0; padding: 28px; background: #e9e4fa; }
img { height: 720px; border: 12px solid #0d0820; border-radius: 20px; }
img + img { border-radius: 44px; }
"""


def visit(browser, url, name=None):
    page = browser.new_page(viewport=PHONE if name else SCREEN, reduced_motion="reduce")
    page.set_default_timeout(600_000)  # the matcher's models may have to load
    page.goto(url)
    if name:
        page.get_by_label("Your name").fill(name)
        press(page, "Join")
        page.get_by_text("You’re in").wait_for()
    return page


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def photograph(browser, links):
    screen = visit(browser, links["host_url"])
    phones = [visit(browser, links["join_url"], name) for name in CARDS]
    press(screen, "Start the game")
    for phone, answers in zip(phones, CARDS.values(), strict=True):
        for space, answer in enumerate(answers):
            phone.locator(f"#answer-{space}").fill(answer)
    writing = phones[0].screenshot()
    for phone in phones:
        press(phone, "Hand in")
    screen.get_by_text("Next adjective").wait_for()
    reveal = screen.screenshot()

    for name in ("More", "End this game", "End the game", "Three-by-Three"):
        press(screen, name)
    for phone in phones[3:]:
        press(phone, "Menu"), press(phone, "Step away")
        phone.get_by_text("You stepped away").wait_for()
    press(screen, "Start the game"), press(phones[0], "card b2")
    phones[0].locator(".card.out").wait_for()
    return reveal, writing, phones[0].screenshot()


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (prompts := Path(folder, "prompts.csv")).write_text(PROMPTS)
        options = ["--json", "--port", "0", "--out", folder, "--prompts", prompts]
        command = [sys.executable, "-m", "ofakind", "serve", *options]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                shots = photograph(browser, json.loads(server.stdout.readline()))
            finally:
                server.terminate()
        encoded = (base64.b64encode(shot).decode() for shot in shots)
        images = "".join(f'<img src="data:image/png;base64,{each}">' for each in encoded)
        page = browser.new_page(viewport={"width": 2400, "height": 900})
        page.set_content(f"<!doctype html><style>{LOOK}</style>{images}")
        page.locator("body").screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
