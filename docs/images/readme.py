"""Draw readme.png: a moment of each game, photographed in the reports of two real tournaments."""

import base64
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from ofakind import Tournament
from ofakind.explore import write_report

SEEKING = Tournament("three-by-three", "belief,memory,forgetful,random", games=4, seed=1)
WRITERS = ["focal", "embedding", *["crowd"] * 4]
WRITING = Tournament("three-of-a-kind", table=WRITERS, games=42, matcher="lexical")
# Each panel's title, tournament, game, step and window width.
PANELS = [("Three-by-Three", SEEKING, 0, 42, 850), ("3 of a Kind", WRITING, 36, 16, 480)]
CONTROLS = ".choices, .steps, .keys, #result, .round > :last-child"
LOOK = """
body { display: inline-flex; gap: 16px; margin: 0; padding: 16px; background: #f4f6f9; }
div { overflow: hidden; border: 1px solid #c3cad3; border-radius: 10px; background: white; }
h2 { margin: 0; padding: 10px 16px; background: #0b3554; color: white; font: bold 20px system-ui; }
img { display: block; margin: 24px 32px; zoom: 0.5; }
"""


def panel(page, title, tournament, game, step, width):
    """One step of a replay, without its controls, as HTML."""
    with tempfile.TemporaryDirectory() as folder:
        page.set_viewport_size({"width": width, "height": 1000})
        page.goto(write_report(tournament.run(folder, jobs=1), games=[game]).as_uri())
    for _ in range(step):
        page.keyboard.press("ArrowRight")
    page.add_style_tag(content=f"{CONTROLS} {{ display: none }} #caption {{ min-height: 0 }}")
    picture = base64.b64encode(page.locator("#player").screenshot()).decode()
    return f'<div><h2>{title}</h2><img src="data:image/png;base64,{picture}"></div>'


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2)
        panels = "".join(panel(page, *each) for each in PANELS)
        page = browser.new_page(device_scale_factor=1.5, viewport={"width": 1600, "height": 900})
        page.set_content(f"<!doctype html><style>{LOOK}</style>{panels}")
        page.locator("body").screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
