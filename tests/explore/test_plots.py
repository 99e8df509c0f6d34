import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

from ofakind import InputError, Matcher, ThreeByThree, explore
from ofakind.bots.seekers import Beliefs

OF_A_RUN = ["plot_standings", "plot_head_to_head", "plot_cross_play", "plot_seat_effect"]


@pytest.fixture(autouse=True)
def no_windows():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_standings_draw_each_figure_on_its_interval(seeking_run):
    ax, table = explore.plot_standings(seeking_run), seeking_run.standings.table
    assert texts(ax.get_yticklabels())[::2] == ["memory", "random"]
    assert list(ax.lines[0].get_xdata()) == list(table["win_rate"])
    spans = [segment[:, 0] for segment in ax.collections[0].get_segments()]
    assert np.array_equal(spans, table[["low", "high"]])
    assert ax.lines[1].get_xdata()[0] == pytest.approx(1 / 3)


def test_the_other_measures_and_the_seats(seeking_run):
    standings = seeking_run.standings
    rated = explore.plot_standings(standings, "rating")
    assert list(rated.lines[0].get_xdata()) == list(standings.table["rating"])
    seats = explore.plot_seat_effect(standings)
    assert list(seats.lines[0].get_xdata()) == list(standings.seat_effect["win_rate"])


def test_head_to_head_reads_along_the_row(seeking_run):
    shares = explore.plot_head_to_head(seeking_run).images[0].get_array()
    assert shares[0, 2] > 0.9 and shares[2, 0] == pytest.approx(1 - shares[0, 2])
    assert shares.mask.diagonal().all()


def test_the_challenge_ranks_pairs_and_has_no_opponents(challenge_run):
    assert list(explore.plot_standings(challenge_run).lines[0].get_xdata()) == [36, 18, 18]
    assert explore.plot_cross_play(challenge_run).images[0].get_array()[0, 1] == 36
    with pytest.raises(InputError, match="no opponents"):
        explore.plot_head_to_head(challenge_run)


@pytest.mark.parametrize("name", OF_A_RUN)
def test_given_axes_are_used_and_a_name_is_not_read_as_mathematics(name, writing_run):
    ax = Figure().subplots()
    assert getattr(explore, name)(writing_run, ax=ax) is ax
    ax.figure.savefig(io.BytesIO())
    assert not pyplot.get_fignums()


def test_beliefs_ring_the_true_cards():
    game = ThreeByThree(2, seed=1)
    chances = Beliefs(2).probabilities(game.view(0), deals=200)
    ax = explore.plot_beliefs(chances, game)
    assert np.array_equal(ax.images[0].get_array(), chances)
    ringed = [round(patch.get_center()[0]) + 1 for patch in ax.patches]
    assert ringed == [*game.hands[0], *game.hands[1], *game.matrix]


def test_a_map_joins_matches_and_keeps_its_labels_apart(samples):
    answers = ["sofa", "Sofas", "bench", "settle", "bed", "bed", "", "$5 lamp$"]
    grouping = Matcher("lexical", rules=[f"{samples / 'doubts.py'}:doubt"]).group(answers)
    ax = explore.plot_answer_map(grouping, "Furniture")
    at = {note.get_text(): note.xy for note in ax.texts}
    assert set(at) == {"sofa", "Sofas", "bench", "settle", "bed ×2", r"\$5 lamp\$"}
    drawn = {frozenset(map(tuple, line.get_xydata())): line.get_linestyle() for line in ax.lines}
    assert {ends: look for ends, look in drawn.items() if len(ends) == 2} == {
        frozenset((at["sofa"], at["Sofas"])): "-",
        frozenset((at["bench"], at["settle"])): ":",
    }
    boxes = [note.get_window_extent() for note in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert len(explore.plot_answer_map(Matcher("lexical").group(["sofa"])).texts) == 1


def test_a_map_cuts_off_no_label_at_its_edges():
    answers = ["a rocking chair", "the mountain lion", "a chocolate cake", "a space station"]
    ax = explore.plot_answer_map(Matcher("lexical").group(answers))
    assert [ax.bbox.count_contains(t.get_window_extent().corners()) for t in ax.texts] == [4] * 4


def test_calibration_bins_the_forecasts():
    ax = explore.plot_calibration([0.1, 0.1, 0.9, 1.0], [False, True, True, True], bins=2)
    assert np.allclose(ax.lines[0].get_xydata(), [(0.1, 0.5), (0.95, 1)])
    half, whole = (segment[:, 1] for segment in ax.collections[0].get_segments())
    assert np.allclose([half, whole], [(0.095, 0.905), (0.342, 1)], atol=0.001)


def test_calibration_takes_forecasts_that_are_binned_already():
    ax = explore.plot_calibration([0.01, 0.05], [0.5, 1], counts=[2, 2])
    assert np.allclose(ax.lines[0].get_xydata(), [(0.01, 0.5), (0.05, 1)])
    assert np.allclose(ax.collections[0].get_segments()[0][:, 1], (0.095, 0.905), atol=0.001)


def test_a_grid_writes_each_known_figure_in_its_cell():
    table = pd.DataFrame({"a": [0.1, None], "b": [0.5, 1]}, index=["x", "y"])
    ax = explore.plot_grid(table, percent=True)
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "10%", (1, 0): "50%", (1, 1): "100%"}
    assert texts(ax.get_yticklabels()) + texts(ax.get_xticklabels()) == list("xyab")
    assert texts(explore.plot_grid(pd.DataFrame({"points": [13, 1200]})).texts) == ["13", "1,200"]


def test_curves_differ_by_more_than_colour():
    table = pd.DataFrame({"x": [1, 2, 1, 2], "y": [1, 2, 3, 4], "kind": list("aabb")})
    ax = explore.plot_curve(table, "x", "y", by="kind")
    assert texts(ax.get_legend().get_texts()) == ["a", "b"]
    assert ax.lines[0].get_marker() != ax.lines[1].get_marker()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: explore.plot_standings(run, "ratings"), "Did you mean 'rating'"),
        (lambda run: explore.plot_standings(run.seats), "not DataFrame"),
        (lambda run: explore.plot_curve(run.seats, "seat", "wins"), "Did you mean 'win'"),
        (lambda run: explore.plot_intervals(run, "bot", "win"), "not Results"),
        (lambda run: explore.plot_grid(run.seats), "only numbers"),
        (lambda _: explore.plot_grid(pd.DataFrame()), "cells, not 0"),
        (lambda run: explore.plot_beliefs(run.seats), "Beliefs.probabilities"),
        (lambda _: explore.plot_answer_map(["sofa"]), "Matcher.group"),
        (lambda _: explore.plot_calibration([0.5], []), "1 probabilities and 0 outcomes"),
        (lambda _: explore.plot_calibration([50], [True]), "from 0 to 1"),
        (lambda _: explore.plot_calibration(["high"], [True]), "series of numbers"),
        (lambda _: explore.plot_calibration([0.5], [0.4]), "need their `counts`"),
        (lambda _: explore.plot_calibration([0.5], [0.4], counts=[0]), "at least 1"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_figure(call, message, seeking_run):
    with pytest.raises(InputError, match=message):
        call(seeking_run)
    assert not pyplot.get_fignums()
