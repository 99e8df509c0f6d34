import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from ofakind import Tournament

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def seeking_run(tmp_path_factory):
    bots = ["memory", "forgetful[capacity=6,decay=0.05]", "random"]
    tournament = Tournament("three-by-three", bots, players=3, games=60)
    return tournament.run(tmp_path_factory.mktemp("seeking"), jobs=1, progress=False)


@pytest.fixture(scope="session")
def writing_run(tmp_path_factory):
    """A plural, a close call, a repeat and a blank; and markup in a name, an answer and a fault."""
    bots = SAMPLES / "bots.py"
    table = [
        f"{bots}:Fixed[answers=sofa/bench/sofas]",
        f"{bots}:Fixed[answers=Sofas/settle/]",
        f"{bots}:Unruly[tag='<i>$x^$</i>']",
    ]
    matcher = {"kind": "lexical", "rules": [f"{SAMPLES / 'doubts.py'}:doubt"]}
    tournament = Tournament(
        "three-of-a-kind", table=table, games=6, rules={"rounds": 2}, matcher=matcher
    )
    return tournament.run(tmp_path_factory.mktemp("writing"), jobs=1, progress=False)


@pytest.fixture(scope="session")
def challenge_run(tmp_path_factory):
    bots = [f"{SAMPLES / 'bots.py'}:Fixed[answers={a}]" for a in ("a/b/c", "a/b/d", "a/e/f")]
    tournament = Tournament("three-of-a-kind", bots, players=2, games=6, matcher="lexical")
    return tournament.run(tmp_path_factory.mktemp("challenge"), jobs=1, progress=False)


# Playwright runs an event loop in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)  # or else Playwright's own
    with sync_playwright() as playwright:
        yield (started := playwright.chromium.launch(executable_path=found, timeout=180_000))
        started.close()
