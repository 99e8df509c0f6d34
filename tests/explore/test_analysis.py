"""Reviewing a game, bots' notes, and asking the bots again."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ofakind import InputError, Matcher, ThreeByThree, Tournament
from ofakind.bots.seekers import BeliefSeeker, ExpertSeeker, MemorySeeker
from ofakind.bots.seekers.lookahead import Lookahead, follow
from ofakind.bots.seekers.tells import Tells
from ofakind.bots.writers import RandomWriter
from ofakind.cli.main import main
from ofakind.explore import analyse, ask_again
from ofakind.games.three_by_three import Reveal
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_by_three.tribes import DECK
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.play.rules import complete_rules
from ofakind.play.session import Session
from ofakind.tournament import Record
from ofakind.web import load_games

flip = Reveal.flip
CHATTY = f"{Path(__file__).parent / 'samples' / 'bots.py'}:Chatty"


def played(bots, seed):
    session = Session.deal(THREE_BY_THREE, [type(bot).__name__ for bot in bots], seed)
    for seat, bot in enumerate(bots):
        session.seat_bot(seat, bot, seed + seat)
    session.run_bots()
    return session.record()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    bots = {"chatty": CHATTY, "renamed": BeliefSeeker(deals=50), "kid": "forgetful[preset=child]"}
    tournament = Tournament("three-by-three", bots, players=3, games=3)
    return tournament.run(tmp_path_factory.mktemp("run"), jobs=1, progress=False)


def test_passing_over_a_won_game_is_the_worst_mistake():
    record = played([MemorySeeker(), MemorySeeker()], seed=1)
    game = record.new_game()
    for action in record.actions[:-1]:
        game.apply(action)
    wrong = next(a for a in reversed(game.legal_actions()) if not game.copy().apply(a)[1:][1:])
    fumbled = replace(record, actions=(*record.actions[:-1], wrong), scores=game.scores, winners=())
    table = analyse(fumbled, deals=40)
    worst = table.loc[table.loss.idxmax()]
    assert (worst.move, worst.best_code) == (len(table) - 1, record.actions[-1].code)
    assert worst.win_probability == 1 and worst.loss > 0.2 and worst.mistake
    assert ((table.loss >= 0) & (table.loss <= table.win_probability)).all()
    assert ((table.best == table.action) <= (table.loss == 0)).all()


def test_the_chances_do_not_depend_on_cards_that_the_mover_cannot_know():
    found, start = [], [1, 5, 9]
    for order in (1, -1):
        rest = sorted((Counter(DECK) - Counter([*start, 9, 4])).elements())[::order]
        game, beliefs = ThreeByThree(2, deck=[*start, *rest[:3], 9, 4, *rest[3:]]), Tells(2)
        for action in (flip(0), flip(1)) * 2:
            for event in game.apply(action):
                beliefs.observe(event)
        wins = Lookahead(30, referee=False).wins(game.view(), beliefs, flip(2), seed=0)
        found.append({code: chances.tolist() for code, chances in wins.items()})
    assert found[0] == found[1]


def test_the_chances_are_calibrated():
    lookahead, said, won = Lookahead(8, referee=False), [], []
    for seed in range(60):
        record = played([ExpertSeeker() for _ in range(2 + seed % 3)], seed)
        for move, (game, beliefs, action) in enumerate(follow(record)):
            if move % 9 == seed % 9:
                said.append(lookahead.wins(game.view(), beliefs, action, 0)[action.code].mean())
                won.append(game.seat in record.winners)
    said, won = np.array(said), np.array(won)
    for low, high in [(0, 0.25), (0.25, 0.55), (0.55, 1.01)]:
        band = (low <= said) & (said < high)
        assert band.sum() > 40 and abs(said[band].mean() - won[band].mean()) < 0.1


def test_the_command_prints_a_line_for_each_decision_as_the_table_has_it(run, capsys):
    assert main(["analyse", str(run.folder), "--game", "1", "--deals", "10", "--json"]) == 0
    lines = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert lines == analyse(run, 1, deals=10).to_dict("records")
    assert [line["action_code"] for line in lines] == [a.code for a in run.record(1).actions]
    assert {"turn", "seat", "bot", "action", "win_probability", "best", "loss"} <= lines[0].keys()
    assert {line["bot"] for line in lines if line["note"]} == {"chatty"}
    assert all(line["note"] in ("", f"<b>turn {line['turn'] - 1}</b>") for line in lines)


def test_a_game_that_a_person_saved_with_the_release(saved, capsys):
    game = {"format": "ofakind game", "version": 1, "game": "three-by-three", "seed": 3}
    game |= {"bots": ["P1", *(f"P{seat} forgetful" for seat in (2, 3, 4))], "scores": [0, 0, 0, 1]}
    game |= {"winners": [], "fault": None, "actions": "qdpomatapTVVV", "rounds": []}
    game |= {"rules_version": 1, "rules": {"referee": False, "turn_limit": 1000}}
    assert main(["analyse", str(saved(json.dumps(game), "game.json")), "--deals", "10"]) == 0
    printed = capsys.readouterr().out
    assert "chance to win" in printed and "P1" in printed and "mistake" in printed


def test_a_game_of_people_at_the_table(tmp_path, capsys):
    folder = shutil.copytree(Path(__file__).parents[1] / "web/samples/table-v1", tmp_path / "table")
    assert main(["analyse", str(folder), "--game", "2", "--deals", "10", "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(load_games(folder).record(2).actions) > 0


def test_bad_requests_are_named(run, writing_run, samples):
    for source, options, message in [
        (run, {}, "say which of the run's 3 games"),
        (run, {"game": 3}, "has games 0 to 2"),
        (run, {"game": 0, "deals": 10**6}, "deals must be"),
        (writing_run, {"game": 0}, "only three-by-three"),
        (samples / "saved-game-v1.json", {"game": 0}, "takes no number"),
    ]:
        with pytest.raises(InputError, match=message):
            analyse(source, **options)


def test_a_saved_game_gets_the_same_moves_from_its_bots(run, tmp_path):
    for record in run.records():
        record.save(tmp_path / "game.json")
        assert (loaded := Record.load(tmp_path / "game.json")) == record
        seat = record.bots.index("chatty")
        assert ask_again(loaded, {seat: CHATTY}) == list(record.actions)
        assert ask_again(loaded, {seat: "random"}) != list(record.actions)


def test_a_record_never_chooses_code_to_run(run, saved):
    trap = saved("raise SystemExit('ran')", "trap.py")
    for name in (f"{trap}:Bot", "os:system", "llm[model=x]"):
        with pytest.raises(InputError, match="so pass that bot"):
            ask_again(replace(run.record(0), seated={0: (name, 1)}))


def test_writers_leave_notes_and_are_asked_again_too():
    class Musing(RandomWriter):
        def write(self, view):
            self.annotate(f"seat {self.seat}" + "!" * 500)
            return super().write(view)

    for seat in range(3):
        rules = complete_rules(THREE_OF_A_KIND, 3, {"rounds": 1})
        session = Session.deal(THREE_OF_A_KIND, "ABC", seat, rules, Matcher("lexical"))
        for at in range(3):
            session.seat_bot(at, Musing() if at == seat else RandomWriter(), at, "random")
        session.run_bots()
        record = session.record()
        game = record.new_game()
        [(move, note)] = record.notes.items()
        for action in record.actions[:move]:
            game.apply(action)
        assert game.seat == seat and note == f"seat {seat}".ljust(200, "!")
        assert ask_again(record, {seat: Musing}) == list(record.actions)


def test_the_sample_with_notes_and_seeds_opens_whole(samples):
    record = Record.load(samples / "saved-game-v1-notes.json")
    assert record.notes[0] == "<b>turn 0</b>" and record.seated[1][0] == "memory"
    assert ask_again(record, {0: CHATTY}) == list(record.actions)
