import os
import signal
from pathlib import Path

import psutil
import pytest

from ofakind import InputError, ModelError, OfakindError, Tournament

MATCHERS = Path(__file__).parent / "bots" / "matchers.py"


def play(bot, games=2, time_limit=None, **options):
    tournament = Tournament(
        "three-by-three", table=[bot, "memory"], games=games, time_limit=time_limit
    )
    return tournament.run(**{"jobs": 1, "progress": False, **options})


@pytest.mark.parametrize(
    ("parameters", "kind", "cause"),
    [
        ("how=raises", "error", "ZeroDivisionError: division by zero (seekers.py, line"),
        ("how=raises,when=observe", "error", "ZeroDivisionError"),
        ("how=exits,when=start", "error", "SystemExit"),
        ("how=misuses,when=start", "error", "2 to 6 players"),
        ("how=reads", "error", "EOFError"),
        ("how=illegal", "illegal", "30"),
        ("how=nonsense", "illegal", "[]"),
        ("how=sleeps,when=observe", "timeout", "no answer within 1 s"),
        ("how=spins", "timeout", "no answer within 1 s"),
        ("how=imports", "timeout", "no answer within 1 s"),
        ("how=dies,when=start", "crash", "status 7"),
        ("how=segfaults", "crash", "signal 11"),
        ("how=suicide", "crash", "signal 9"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_run_goes_on(seeker, parameters, kind, cause):
    bot = seeker(f"Faulty[{parameters}]")
    results = play(bot, time_limit=1 if kind == "timeout" else None)
    (fault,) = results.faults.itertuples()
    assert (fault.game, fault.seat, fault.bot, fault.kind) == (0, 0, bot, kind)
    assert cause in fault.cause
    assert list(results.games.outcome) == ["forfeited", "decided"]
    assert results.seats.win.isna().tolist() == [False, True, False, False]
    if "when" not in parameters:
        assert results.record(0).replay().turn >= 2


def test_forfeits_are_the_same_for_any_number_of_jobs(seeker, stored, tmp_path):
    for jobs in (1, 2):
        play(seeker("Faulty[how=dies]"), games=8, out=tmp_path / str(jobs), jobs=jobs)
    assert stored(tmp_path / "1") == stored(tmp_path / "2")


def test_a_hung_bot_leaves_no_process_of_its_own_either(seeker, tmp_path, gone, wait_for):
    before = set(psutil.Process().children())
    play(seeker(f"Faulty[how=sleeps,witness={tmp_path / 'pids'}]"), time_limit=1)
    assert set(psutil.Process().children()) <= before
    wait_for(lambda: gone(map(int, (tmp_path / "pids").read_text().split())), 10)


@pytest.mark.parametrize("how", ["sleeps", "spins"])
def test_a_killed_run_takes_a_hung_bot_with_it(seeker, launch, tmp_path, gone, wait_for, how):
    witness = tmp_path / "pids"
    table = seeker(f"Faulty[how={how},witness={witness}]") + ",memory"
    run = launch(
        "ofakind", "tournament", "three-by-three", "--table", table, "--jobs", 1, "--out", "run"
    )
    wait_for(lambda: witness.exists() and witness.read_text())
    run.kill()
    wait_for(lambda: gone(map(int, witness.read_text().split())), 10)


def test_a_worker_killed_from_outside_costs_nobody_a_game(stored, tmp_path):
    before, deals = set(psutil.Process().children()), []

    def kill_the_worker(line_up, games):
        deals.append(line_up)
        for worker in set(psutil.Process().children()) - before if len(deals) == 20 else ():
            os.kill(worker.pid, signal.SIGKILL)

    play("memory", games=400, out=tmp_path / "killed", until=kill_the_worker)
    play("memory", games=400, out=tmp_path / "calm")
    assert stored(tmp_path / "killed") == stored(tmp_path / "calm")


def test_loading_is_off_the_clock_and_done_once_for_each_worker(seeker, tmp_path):
    witness = tmp_path / "loads"
    results = play(seeker(f"SlowToLoad[witness={witness}]"), games=40, time_limit=1, jobs=2)
    workers, threads = zip(*map(str.split, witness.read_text().splitlines()), strict=True)
    assert results.faults.empty
    assert len(workers) == len(set(workers)) == 2
    assert set(threads) == {"1"}


def test_an_import_or_a_compile_in_the_middle_of_a_game_is_not_a_hang(seeker):
    assert play(seeker("Compiles"), time_limit=1).faults.empty


@pytest.mark.parametrize(("bot", "cause"), [("NoModel", "'absent'"), ("NoWeights", "absent.npy")])
def test_a_model_that_cannot_be_loaded_stops_the_run(seeker, bot, cause):
    with pytest.raises(ModelError, match=cause):
        play(seeker(bot))


def test_a_refused_parameter_stops_the_run_and_leaves_the_folder_free(seeker, tmp_path):
    with pytest.raises(InputError, match="bias is a chance"):
        play(seeker("Homebody[bias=2]"), out=tmp_path)
    assert len(play("random", out=tmp_path)) == 2


def test_a_worker_that_dies_as_it_prepares_stops_the_run(seeker):
    with pytest.raises(OfakindError, match="status 7 while importing or preparing a bot"):
        play(seeker("DiesPreparing"))


def test_a_bots_first_forfeit_is_reported_while_the_run_goes_on(seeker, capsys):
    assert len(play(seeker("Faulty"), games=6, progress=True).faults) == 3
    assert capsys.readouterr().err.count("Faulty forfeits a game: ZeroDivisionError") == 1


def test_no_bot_can_close_the_output_on_another(seeker):
    assert play(seeker("ClosesItsOutput")).faults.empty


@pytest.mark.parametrize("bot", ["WaitsForAModel", "Waits"])
def test_a_wait_for_one_of_our_models_or_in_a_paused_block_is_off_the_clock(seeker, bot):
    assert play(seeker(bot), time_limit=1).faults.empty


@pytest.fixture
def judged_by(writer):
    def run(matcher, first="Fixed[answers=pier/owl/tea]"):
        table = [writer(first), writer("Fixed[answers=jetty/fox/tea]")]
        settings = {"rules": {"rounds": 1}, "matcher": f"{MATCHERS}:{matcher}", "time_limit": 1}
        return Tournament("three-of-a-kind", table=table, games=2, **settings).run(jobs=1)

    return run


def test_a_slow_matcher_is_no_bots_hang(judged_by):
    results = judged_by("slow")
    assert results.faults.empty
    assert "pier" in set(results.verdicts.b)


@pytest.mark.parametrize(
    ("matcher", "cause"), [("broken", "no verdict"), ("killed", "refereeing. If memory ran out")]
)
def test_a_matcher_that_fails_stops_the_run_and_blames_no_bot(judged_by, matcher, cause):
    with pytest.raises(OfakindError, match=cause):
        judged_by(matcher)


def test_an_action_that_the_engine_chokes_on_is_illegal(judged_by):
    (fault,) = judged_by("hesitant", "Vectorised").faults.itertuples()
    assert (fault.game, fault.seat, fault.kind) == (0, 0, "illegal")


@pytest.mark.parametrize(
    "bot",
    [
        "Forks[waits=false]",
        "Forks[when=reveal]",
        "Forks[when=prepare]",
        "Forks[child=raises]",
        "Forks[child=returns,when=reveal]",
        "Forks[child=returns,waits=false]",
        "UsesAPool",
    ],
)
def test_a_bot_that_forks_plays_the_games_of_one_that_does_not(seeker, bot):
    forking, plain = play(seeker(bot), games=6), play("memory", games=6)
    assert forking.faults.empty
    assert [r.actions for r in forking.records()] == [r.actions for r in plain.records()]


@pytest.mark.parametrize("raises", [False, True])
def test_a_cause_holds_no_memory_address(seeker, raises):
    first, second = (play(seeker(f"NamesAnAddress[raises={raises}]")) for _ in range(2))
    assert list(first.records()) == list(second.records())
    assert first.faults.cause.str.contains("object").all()


def test_subclasses_of_text_and_numbers_are_played_as_their_plain_values(writer):
    table = [writer("OddTypes"), "crowd", "crowd"]
    results = Tournament("three-of-a-kind", table=table, games=3, matcher="lexical").run(jobs=1)
    answers = results.answers[results.answers.bot == table[0]]
    assert results.faults.empty and list(answers.answer) == list(answers.adjective)
