"""Leagues that grow, gauntlets, sweeps and agreement."""

import json

import numpy as np
import pytest

from ofakind import InputError, Matcher, Tournament, Writer, load_results
from ofakind.tournament import add_bot, load_tournament, seat_beside
from ofakind.tournament.statistics.agreement import agreement

FIELD = ["memory", "random", "forgetful[capacity=2]"]
FAST = {"players": 2, "rules": {"turn_limit": 30}}


def seats(results):
    return results.seats.bot.value_counts().to_dict()


def test_a_bot_that_joins_plays_only_its_own_games_until_it_has_as_many_seats(tmp_path, stored):
    before = stored(Tournament("three-by-three", FIELD, games=18, **FAST).run(tmp_path).folder)
    results = add_bot(tmp_path, "forgetful", jobs=1)
    assert all(map(bytes.startswith, stored(tmp_path), before))
    assert all("forgetful" in game.bots for game in list(results.summaries())[18:])
    assert seats(results) == {**dict.fromkeys(FIELD, 16), "forgetful": 12}
    assert "not all met the same rivals" in repr(results)
    after = stored(tmp_path)
    assert stored(add_bot(tmp_path, "forgetful").folder) == after
    longer = add_bot(tmp_path, "forgetful[capacity=9]", games=80, jobs=1)
    assert all(map(bytes.startswith, stored(tmp_path), after))
    assert len(longer) == 80 and len(longer.standings.table) == 5
    with pytest.raises(InputError, match="memory is in the field already"):
        add_bot(tmp_path, "memory")


def test_a_league_of_writers_takes_a_new_bot_from_the_command_line(cli, tmp_path):
    options = "--rounds", 1, "--matcher", "lexical", "--games", 4, "--jobs", 1
    assert cli("tournament", "three-of-a-kind", "--bots", "random", *options, "--out", "run").stdout
    done = cli("tournament", "run", "--add", "embedding", "--jobs", 1, "--json")
    assert json.loads(done.stdout)["games"] == 8
    assert load_results(tmp_path / "run").bots == ("random", "crowd", "embedding")


def test_a_bot_that_cannot_join_leaves_the_run_as_it_was(tmp_path, seeker):
    Tournament("three-by-three", FIELD, games=2, **FAST).run(tmp_path, jobs=1)
    before = (tmp_path / "run.json").read_text()
    for bot, cause in (("memry", "Did you mean"), (seeker("Homebody[bias=2]"), "bias is a chance")):
        with pytest.raises(InputError, match=cause):
            add_bot(tmp_path, bot)
    assert (tmp_path / "run.json").read_text() == before


def test_a_gauntlet_seats_one_bot_at_every_table():
    results = Tournament("three-by-three", FIELD, gauntlet="forgetful", games=12, **FAST).run(
        jobs=1
    )
    assert seats(results) == {**dict.fromkeys(FIELD, 4), "forgetful": 12}


def test_a_sweep_enters_each_combination_and_gives_its_values_as_columns(saved, cli):
    file = saved(
        'game = "three-by-three"\nbots = ["forgetful[confusion=0]", "memory"]\ngames = 10\n'
        'players = 2\n[sweep]\ncapacity = [3, 9]\npreset = ["child", "sharp"]\n',
        "sweep.toml",
    )
    results = load_tournament(file).run(jobs=1)
    assert results.bots[1] == "forgetful[confusion=0,capacity=3,preset=sharp]"
    table = results.standings.table.set_index("bot").loc[list(results.bots)]
    assert list(table.param_capacity[:4]) == list(results.parameters.capacity[:4]) == [3, 3, 9, 9]
    typed = "--bots", "forgetful", "--sweep", "decay=0,0.5", "--games", 4, "--jobs", 1, "--json"
    rows = json.loads(cli("tournament", "three-by-three", *typed).stdout)["standings"]
    assert sorted(row["param_decay"] for row in rows) == [0, 0.5]


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"capacty": [1]}, "Did you mean 'capacity'"),
        ({"capacity": 3}, "must be a list"),
        ({"capacity": range(10**9)}, "limit of 50"),
    ],
)
def test_a_bad_sweep_is_refused(sweep, message):
    with pytest.raises(InputError, match=message):
        Tournament("three-by-three", "forgetful", sweep=sweep)


def test_bots_meet_the_same_prompts_and_their_agreement_is_reported(cli, saved, writer, tmp_path):
    prompts = saved("category,adjective\nPets,Best\n,Worst\n,Oldest\nCars,Best\n,Worst\n,Oldest\n")
    bots = [
        writer(f"Fixed[answers={card}]") for card in ("ant/bee/cow", "ant/bee/fox", "owl/pig/rat")
    ]
    options = "--players", 3, "--games", 18, "--matcher", "lexical", "--jobs", 1, "--out", "run"
    done = cli(
        "tournament", "three-of-a-kind", "--bots", ",".join(bots), "--prompts", prompts, *options
    )
    assert "Agreement" in done.stdout
    results = load_results(tmp_path / "run")
    assert set(results.answers.groupby("game").category.agg(tuple)) == {
        ("Pets",) * 9 + ("Cars",) * 9
    }
    assert list(results.agreement.agreement) == pytest.approx([2 / 3, 0, 0])
    assert list(results.agreement.trend) == [0, 0, 0] and len(results.agreement_by_round) == 6


def test_the_intervals_of_agreement_and_its_trend_cover_the_truth():
    rng, held = np.random.default_rng(0), []

    def game(deal):
        chances = rng.uniform(0.1, 0.4) + 0.05 * np.arange(6)  # a deal's luck lasts all its rounds
        groups = [[[[0, 1]] if rng.random() < p else [] for _ in range(3)] for p in chances]
        return deal, "ab", [{"comparisons": [{"groups": g} for g in spaces]} for spaces in groups]

    for _ in range(200):
        row = agreement(map(game, range(20)), 6).pairs.iloc[0]
        held.append((row.low < 0.375 < row.high, row.trend_low < 0.05 < row.trend_high))
    assert all(0.91 < share < 0.99 for share in np.mean(held, axis=0))


ROUND = "player,Best Pets,Worst Pets,Oldest Pets\nA,ants,fox,owl\nB,ant,bee,pig\nC,rat,bee,rats\n"


def test_a_bot_is_scored_beside_a_sheet_as_one_more_player(cli, saved, writer):
    bots = f"{writer('Fixed[answers=ant/bee/ants]')},{writer('Fixed[answers=elk/fox/yak]')}"
    command = "seat", saved(ROUND), "--bots", bots, "--matcher", "lexical"
    printed = json.loads(cli(*command, "--json").stdout)
    assert [a["points"] for a in printed["answers"]] == [3, 3, 0, 0, 2, 0]
    first, second = printed["bots"]
    assert (first["points"], first["place"], second["points"], second["place"]) == (6, 1, 2, 3)
    assert (first["people_ratio"], second["people_ratio"]) == pytest.approx((2, 0.5))
    assert "1 of 4" in cli(*command).stdout


def test_a_seated_bot_sees_a_round_only_after_it_has_written(saved):
    class Copier(Writer):
        def write(self, view):
            seen = [c.answers[0] for played in view.history for c in played.comparisons]
            return seen or ["x", "y", "z"]

    rows = (
        f"{c},{a},{answer}"
        for c in ("Pets", "Pests")
        for a, answer in zip("ABC", "uvw", strict=True)
    )
    sheet = saved("category,adjective,answer\n" + "\n".join(rows))
    answers = seat_beside(sheet, [Copier], Matcher("lexical")).answers
    assert "".join(answers.answer) == "xyzuvw" and list(answers.matched) == [0, 0, 0, 1, 1, 1]
