"""The report as a reader meets it, in a real browser."""

from pathlib import Path

import pytest

from ofakind import Tournament
from ofakind.explore import analyse, write_report
from ofakind.explore.replay import scenes

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def reports(seeking_run, writing_run, challenge_run):
    runs = {"seeking": seeking_run, "writing": writing_run, "challenge": challenge_run}
    return {name: write_report(run, analysed=1) for name, run in runs.items()}


@pytest.fixture
def read(browser):
    """Opens a report with no network. It may ask for no other file, and raise no error."""
    context, trouble = browser.new_context(offline=True), []
    context.set_default_timeout(120_000)

    def open_report(path, width=1200):
        page, own = context.new_page(), (path.as_uri(), "data:")
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert not trouble


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.inner_text("#caption")


def faces(page, where="#stage"):
    return list(map(int, page.locator(f"{where} .card b").all_inner_texts()))


def test_the_standings_are_those_of_the_run(read, reports, seeking_run):
    page, table = read(reports["seeking"]), seeking_run.standings.table
    rows = page.locator("tbody tr").all_inner_texts()
    for text, row in zip(rows, table.itertuples(), strict=True):
        assert text.startswith(row.bot)
        assert f"{row.win_rate:.1%}" in text and f"[{row.low:.1%}, {row.high:.1%}]" in text
    widths = page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth)")
    assert len(widths) == 3 and min(widths) > 300


def test_the_keyboard_steps_through_a_game(read, reports, seeking_run):
    page, record = read(reports["seeking"]), seeking_run.record(0)
    steps = list(scenes(record, ["Seat 0", "Seat 1", "Seat 2"]))
    assert press(page, "ArrowRight", "ArrowRight", "ArrowLeft").endswith(steps[1].text)
    assert faces(page, ".seats") == [card for hand in record.new_game().hands for card in hand]
    assert faces(page, ".matrix") == list(record.new_game().matrix)
    assert page.locator(".card.out").count() == 1
    second_turn = [step for step in steps if step.turn == 2]
    assert press(page, "Shift+ArrowRight", "Shift+ArrowRight").endswith(second_turn[-1].text)
    assert not page.inner_text("#result")
    assert press(page, "End", "ArrowRight").endswith(steps[-1].text)
    assert page.inner_text("#result").startswith(record.bots[record.winners[0]])
    assert press(page, "Home", "ArrowLeft").endswith("The cards are dealt.")
    press(page, "n", "n", "p")
    assert page.input_value("#game").startswith("1: ")


def test_a_seat_sees_only_its_hand_and_the_cards_that_are_out(read, reports, seeking_run):
    page = read(reports["seeking"])
    press(page, "v", "v")
    assert page.input_value("#viewer") == "1"
    for step in list(scenes(seeking_run.record(0), "ABC"))[:25]:
        rows = [(None, step.layout.matrix), *enumerate(step.layout.hands)]
        places = [(seat, at, card) for seat, cards in rows for at, card in enumerate(cards)]
        assert faces(page) == [c for seat, at, c in places if seat == 1 or (seat, at) in step.out]
        press(page, "ArrowRight")


def test_the_worst_mistake_opens_its_move_and_a_seat_has_its_beliefs(read, reports, seeking_run):
    page, table = read(reports["seeking"]), analyse(seeking_run, 0)
    worst = table[table.mistake].sort_values("loss", kind="stable", ascending=False).iloc[0]
    assert page.locator("#curve polyline").count() == 3
    assert page.locator("#curve circle").count() == table.mistake.sum()
    page.click("#mistakes button")
    assert page.inner_text("#caption").startswith(f"Turn {worst.turn} ")
    assert page.inner_text("#verdict").endswith(f"Better: {worst.best}.")
    press(page, "Home", "v")
    sure = 0
    for step in list(scenes(seeking_run.record(0), "ABC"))[:40]:
        cards = [*filter(None, step.layout.matrix), *sum(step.layout.hands, ())]
        shown = page.eval_on_selector_all(
            "#stage .card:not(.hole)", "all => all.map(c => c.matches('.sure') && c.title)"
        )
        claims = [(int(t.split()[0]), c) for t, c in zip(shown, cards, strict=True) if t]
        assert all(claimed == card for claimed, card in claims)
        sure += len(claims)
        press(page, "ArrowRight")
    assert sure > 40
    press(page, "n")
    assert page.is_hidden("#analysis") and "--game 1" in page.inner_text("#unanalysed")


def test_a_note_is_shown_as_text_beside_its_move(read, samples, tmp_path):
    page = read(write_report(samples / "saved-game-v1-notes.json", tmp_path / "game.html"))
    assert not page.inner_text("#notes")
    press(page, "ArrowRight")
    assert page.inner_text("#notes") == "Seat 0 notes: <b>turn 0</b>"


def test_groups_have_their_reasons_and_links_open_their_games(read, reports, writing_run):
    page = read(reports["writing"])
    reason = writing_run.record(0).rounds[0]["comparisons"][0]["reasons"][0]
    assert reason and all(t in page.inner_text(".group.match") for t in ("+2", "Sofas", reason))
    page.click("#forward")
    assert "tables disagree on this" in page.inner_text("#stage")
    assert "bench and settle leans different" in page.inner_text("#close-calls")
    page.click("#faults a")
    assert page.input_value("#game").startswith(f"{writing_run.faults['game'][0]}: ")
    press(page, "End")
    assert "forfeits (error)" in page.inner_text("#result")


def test_answers_names_and_causes_stay_text(read, reports):
    page = read(reports["writing"])
    assert MARKUP in page.inner_text("#stage") and MARKUP in page.inner_text("#faults")
    assert "<i>$x^$</i>" in page.inner_text("#standings")
    press(page, "ArrowRight", "ArrowRight")
    assert r"{{ 6 * 7 }} \x1b[2J\u202e" in page.inner_text("#stage")
    assert page.locator("i, img:not(figure img)").count() == 0


@pytest.mark.parametrize("name", ["seeking", "writing", "challenge"])
def test_nothing_is_cut_off_on_a_phone(name, read, reports):
    page = read(reports[name], width=340)
    page.click("#forward")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    edges = "all => all.map(part => part.getBoundingClientRect().right)"
    assert max(page.eval_on_selector_all("td, .card, .group, button, select", edges)) < 340


def test_a_saved_game_has_a_page_of_its_own(read, seeking_run, tmp_path):
    seeking_run.record(5).save(tmp_path / "game.json")
    page = read(write_report(tmp_path / "game.json"))
    assert page.title() == "Three-by-Three replay" and not page.locator("table").count()
    assert "wins" in press(page, "End")


def test_a_models_call_stands_beside_its_move(read, tmp_path):
    asking = f"{Path(__file__).parents[2] / 'tournament' / 'bots' / 'asking.py'}:Asking"
    tournament = Tournament(
        "three-by-three", table=[asking, "memory"], games=2, rules={"turn_limit": 3}
    )
    page = read(write_report(tournament.run(tmp_path, jobs=1)))
    assert "invalid replies" in page.inner_text("#standings") and not page.inner_text("#calls")
    press(page, "ArrowRight")
    page.click("#calls summary")
    assert all(text in page.inner_text("#calls") for text in ("a reply", "no sense", "user: <b>0"))
    assert "Seat 1" in press(page, "ArrowRight", "ArrowRight") and not page.inner_text("#calls")
