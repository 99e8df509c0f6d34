"""The review widget, and the objects that show themselves, in a real JupyterLab."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from ofakind.rulings.ruling import Rulings

PATIENCE = 180  # seconds
ODD = "<img src=x onerror=alert(1)> $1 or $2"
SHEET = f"""round,category,adjective,player,answer,chooser
1,Furniture,Hardest,P1,bench,P1
1,Furniture,Hardest,P2,settle,P1
1,Furniture,Hardest,P3,stool,P1
1,Furniture,Oddest,P1,rug,P1
1,Furniture,Oddest,P2,{ODD},P1
1,Furniture,Oddest,P3,lamp,P1
"""
CELLS = {
    "setup": f"""
from ofakind import Matcher, ThreeByThree, Verdict, load_results
from ofakind.explore import ReviewWidget
from ofakind.sheets import SheetReview
matcher, odd = Matcher("lexical", rules=["doubts.py:doubt"], rulings="rulings.json"), {ODD!r}
""",
    "cards": "ThreeByThree(3, seed=0).view(0)",
    "verdict": "Verdict(False, True, 0.1, 'different', odd, {'edits': 5})",
    "groups": "matcher.group([odd, 'sofa', 'Sofas'])",
    "round": "load_results('run').record(0).replay().history[0]",
    "standings": "load_results('run')",
    "widget": "ReviewWidget(SheetReview('night.csv', matcher))",
}


def address_of(server, folder):
    """Where the server listens, once it has said so."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        for path in folder.glob("runtime/jpserver-*.json"):
            if (text := path.read_text()).endswith("}"):
                return json.loads(text)["url"]
        time.sleep(0.1)
    raise AssertionError((folder / "log").read_text())


@pytest.fixture(scope="module")
def folder(tmp_path_factory, samples, writing_run):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "night.csv").write_text(SHEET)
    shutil.copy(samples / "doubts.py", folder)
    shutil.copytree(writing_run.folder, folder / "run")
    cells = list(map(nbformat.v4.new_code_cell, CELLS.values()))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "night.ipynb")
    return folder


@pytest.fixture(scope="module")
def notebook_address(folder):
    token = secrets.token_hex()
    homes = {f"JUPYTER_{kind.upper()}_DIR": folder / kind for kind in ("config", "data", "runtime")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env={**os.environ, **homes, "IPYTHONDIR": folder / "ipython", "JUPYTER_TOKEN": token},
            stdout=log,
            stderr=log,
        )
    try:
        yield f"{address_of(server, folder)}doc/tree/night.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(PATIENCE)


@pytest.fixture(scope="module")
def outputs(browser, notebook_address):
    """Each cell's output, after Run All Cells."""
    page = browser.new_page(viewport={"width": 1100, "height": 2400})
    page.set_default_timeout(1000 * PATIENCE)
    expect.set_options(timeout=1000 * PATIENCE)
    page.goto(notebook_address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".ofakind-review")).to_be_visible()
    assert page.locator("[data-mime-type$='stderr']").all_inner_texts() == []
    yield {name: page.locator(".jp-OutputArea").nth(at) for at, name in enumerate(CELLS)}
    page.close()


def test_a_sheet_is_settled_by_clicking(outputs, folder):
    widget = outputs["widget"]

    def click(label, then):
        widget.get_by_role("button", name=label, exact=True).click()
        expect(widget).to_contain_text(then)

    expect(widget).to_contain_text("Are bench and settle the same?")
    click("Different", then="Who gets the style point?")
    assert [ruling.same for ruling in Rulings(folder / "rulings.json")] == [False]
    click("Undo", then="Are bench and settle the same?")
    click("Same", then="P1, P2, with 2 points")
    click(f"P2: {ODD}", then="Most points: P2, with 3 points.")
    expect(widget).to_contain_text("Nothing is left to ask")

    widget.get_by_text("Overrule any pair").click()
    widget.get_by_placeholder("one answer").fill("stool")
    widget.get_by_placeholder("the other").fill("bench")
    click("Rule same", then="Most points: P2, with 4 points.")
    assert [ruling.same for ruling in Rulings(folder / "rulings.json")] == [True, True]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("cards", ["Seat 0 (you)", "21 cards in the pile"]),
        ("verdict", ["Different", ODD, "edits"]),
        ("groups", ["sofa, Sofas", ODD]),
        ("round", ["sofa, Sofas", "+2", "void: a repeat", "</script><img src=x"]),
        ("standings", ["win rate", "<i>$x^$</i>"]),
        ("widget", [ODD]),
    ],
)
def test_objects_show_themselves_and_text_stays_text(name, texts, outputs):
    for text in texts:
        expect(outputs[name]).to_contain_text(text)
    assert outputs[name].locator(".jp-RenderedHTML, .widget-html").count()
    assert not outputs[name].locator("img, mjx-container").count()
