import json
from pathlib import Path

import pytest

from ofakind.cli.main import main
from ofakind.web import load_games

TABLE = Path(__file__).parents[1] / "web" / "samples" / "table-v1-actions"
ADJECTIVES = "Cutest", "Funniest", "Best", "Weirdest", "Coolest", "Rarest"


@pytest.fixture
def teach(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        return main(["teach", *map(str, args)]), *capsys.readouterr()

    return run


@pytest.fixture
def sheet(saved):
    rows = [
        f"Pets,{a},{p},{'cat' if p == 'Di' else 'Axolotl'}"
        for a in ADJECTIVES
        for p in ("Al", "Bo", "Cy", "Di")
    ]
    return saved("\n".join(["category,adjective,player,answer", *rows]))


def test_a_sheet_teaches_a_writer_and_the_gain_is_reported(teach, sheet, capsys):
    found = json.loads(teach(sheet, "--json")[1])
    assert (found["prompts"], found["answers"], found["held_out"]) == (6, 24, 6)
    assert found["before"]["ratio"] < 0.5 and found["after"]["ratio"] == pytest.approx(1.5)
    main(["write", "Pets", "Silliest", "--bot", f"focal[audience={found['out']}]"])
    assert capsys.readouterr().out == "Axolotl\n"


def test_stored_games_give_peoples_answers_and_no_bots(teach):
    written = load_games(TABLE).answers.query("answer != ''")
    found = json.loads(teach(TABLE, "--json")[1])
    assert 0 < found["answers"] == len(written.query("bot == '' and not hidden")) < len(written)


def test_too_few_prompts_are_learned_but_not_tested(teach, saved):
    survey = saved("category,adjective,answer,count\nPets,Best,newt,5")
    status, out, _ = teach(survey, "--bot", "focal[audience=british]")
    assert (
        status == 0 and "A test needs 5 prompts" in out and "focal[audience=audience.json]" in out
    )
    assert json.loads(Path("audience.json").read_text())["dialect"] == "british"


def test_only_an_audience_file_is_replaced_and_only_with_force(teach, sheet):
    before = sheet.read_text()
    assert [teach(sheet, *more)[0] for more in ([], [], ["--force"])] == [0, 2, 0]
    assert teach(sheet, "--out", sheet, "--force")[0] == 2 and sheet.read_text() == before


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--bot", "random"], "can be taught"),
        (["absent.csv"], "absent.csv"),
        (["."], "ofakind serve"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(teach, sheet, more, cause):
    status, _, error = teach(sheet, *more)
    assert status == 2 and cause in error and not Path("audience.json").exists()
