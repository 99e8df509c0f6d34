"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*ROOT.glob("*.md"), *MANUAL, *ROOT.glob("[dme]*/**/README.md")]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)^```$", re.M | re.S)


def name(page):
    return str(page.relative_to(ROOT))


def program(page):
    """The page's files, shell blocks and Python blocks, in order, as one script."""
    steps = []
    for file, language, code in BLOCK.findall(page.read_text()):
        if file:
            steps.append(f"__import__('pathlib').Path({file!r}).write_text({code!r})")
        elif language == "sh":
            steps.append(f"__import__('subprocess').run(['bash', '-ec', {code!r}], check=True)")
        elif language == "python":
            steps.append(code)
    return "\n".join(steps)


@pytest.mark.parametrize("page", [p for p in (*MANUAL, ROOT / "README.md") if program(p)], ids=name)
def test_examples_run(page, tmp_path):
    (tmp_path / "page.py").write_text(program(page))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, "page.py"],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "MPLBACKEND": "Agg"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", BLOCK.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
