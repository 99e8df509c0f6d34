"""The built wheel holds all that the commands need."""

import json
import os
import subprocess
import sys
from pathlib import Path


def test_the_wheel_works_in_an_empty_folder(tmp_path):
    site = tmp_path / "site"

    def run(*args):
        env = os.environ | {"PYTHONPATH": str(site)}
        done = subprocess.run([sys.executable, *args], cwd=tmp_path, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    run("-m", "build", "--no-isolation", "--outdir", "dist", Path(__file__).parents[1])
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    run("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)

    pages = Path(__file__).parents[1] / "src" / "ofakind" / "web" / "static"
    shipped = site / "ofakind" / "web" / "static"
    assert [p for p in pages.rglob("*") if not (shipped / p.relative_to(pages)).exists()] == []

    sheet = run("-c", "from ofakind.resources import resource as r; print(r('data/examples'))")
    assert Path(sheet.strip()).is_relative_to(site)
    options = "--matcher", "lexical", "--json"
    scored = run("-m", "ofakind", "adjudicate", f"{sheet.strip()}/game_night.csv", *options)
    assert len(json.loads(scored)["scores"]) == 6
    field = "--bots", "embedding,crowd", "--games", "4", "--jobs", "1", "--out", "run"
    played = run("-m", "ofakind", "tournament", "three-of-a-kind", *field, *options)
    assert json.loads(played)["games"] >= 4
    run("-m", "ofakind", "report", "run")
    assert (tmp_path / "run" / "report.html").stat().st_size > 10_000
