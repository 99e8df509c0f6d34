"""Whole games as people play them."""

import re

from playwright.sync_api import expect

from ofakind.web import load_games

MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=90_000)


def by_keyboard(page, name):
    """Tab to a control, and press Enter."""
    target = page.get_by_role("button", name=name).first
    target.wait_for()
    for _ in range(40):
        if target.evaluate("(button) => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} cannot be reached by keyboard")


def fill(phone, answers):
    for space, answer in enumerate(answers):
        phone.locator(f"#answer-{space}").fill(answer)


def test_three_of_a_kind_with_a_reload_and_a_restart_in_mid_round(own_server, visit, audit):
    server = own_server()
    screen = visit(server.links["host_url"], phone=False)
    audit(screen, "Scan to join")
    assert server.key not in screen.url
    ann = visit(server.url)
    audit(ann, "Join a game")
    ann.get_by_label("The code").fill(screen.inner_text(".room-code").lower())
    ann.keyboard.press("Enter")
    audit(ann, "Take a seat")
    ann.get_by_label("Your name").fill("Ann")
    ann.keyboard.press("Enter")
    audit(ann, "You’re in")
    bo, cy = (visit(server.links["join_url"], name=name) for name in ("Bo", "<b>Cy</b>"))
    server.host(server.first_room).do("set", pace=0)
    screen.press_button("Settings")
    screen.get_by_label("Rounds").select_option("1")
    audit(screen, "Check answers first")
    screen.keyboard.press("Escape")
    by_keyboard(screen, "Start the game")

    audit(ann, "Choose the category"), audit(screen, "Ann is choosing")
    for phone, card in ((ann, "the category"), *((p, "an adjective") for p in (bo, cy, ann))):
        phone.get_by_text(f"Choose {card}").wait_for()
        by_keyboard(phone, phone.locator(".hand button").first.inner_text())
    fill(ann, ["bench", "benches", "half-ty"])
    audit(ann, "the same as your “bench”")
    fill(bo, ["settle", "owl", MARKUP]), bo.keyboard.press("Enter")
    audit(bo, "Your card is in"), audit(screen, "Write your answers")
    ann.reload()
    expect(ann.locator("#answer-2")).to_have_value("half-ty")

    server.kill()
    fill(cy, ["chair", "hoot", "tea"])
    cy.press_button("Hand in")  # which is sent when the server is back
    cy.get_by_text("Reconnecting").wait_for()
    server.start()
    cy.get_by_text("Your card is in").wait_for()
    screen.reload()
    expect(screen.locator(".chip.done")).to_have_count(2)
    fill(ann, ["bench", "owls", "coffee"]), by_keyboard(ann, "Hand in")

    audit(ann, "Are these the same?"), audit(screen, "Are these the same?")
    by_keyboard(ann, "Same"), bo.press_button("Same"), cy.press_button("Different")
    audit(screen, "are the same (2 to 1)")
    by_keyboard(ann, "Ready"), bo.press_button("Ready"), cy.press_button("Ready")
    cy.get_by_text("hoot").wait_for()
    for name in ("Appeal", "hoot", "owl"):
        cy.press_button(name)
    audit(cy, "Pick two answers")
    cy.press_button("Ask for a ruling")
    screen.press_button("Rule: same")
    audit(bo, "+3")
    screen.get_by_text("Next adjective").wait_for(), screen.keyboard.press("ArrowRight")
    audit(ann, "Give a point for style")
    by_keyboard(ann, MARKUP)
    audit(screen, "★ Style point")
    screen.press_button("Scores")
    audit(screen, "After round 1")
    screen.press_button("Final result")
    audit(screen, "Bo wins!"), audit(cy, "You are 3rd, with 3 points")
    assert screen.locator(".scoreboard .name").all_inner_texts() == ["Bo", "Ann", "<b>Cy</b>"]
    assert load_games(server.folder).record(1).scores == (5, 6, 3)
    screen.press_button("Play again")
    ann.get_by_text("You’re in").wait_for()


def test_three_by_three_by_tapping_with_a_reload_and_a_restart(own_server, visit, audit):
    server = own_server()
    screen = visit(server.links["host_url"], phone=False)
    phones = [visit(server.links["join_url"], name=name) for name in ("Ann", "Bo")]
    screen.get_by_role("button", name="Three-by-Three").click()
    host = server.host(server.first_room).do("set", pace=0, referee=True)
    screen.get_by_text("No hints · referee").wait_for()
    screen.press_button("Start the game")
    audit(phones[0], "Your turn")
    screen.press_button("The tribes")
    audit(screen, "74,600")
    screen.press_button("Close")

    taps = 0
    while not (game := load_games(server.folder).record(1).replay()).over:
        # These players know where every card is, so the game is short.
        wanted = game.shown[0].card if game.shown else game.reachable_sets()[0]
        seat, at = next(
            (seat, at)
            for seat, at in map(game.view().place, game.view().reveals)
            if (game.matrix if seat is None else game.hands[seat])[at] == wanted
        )
        slot = f"card {'abc'[at % 3]}{at // 3 + 1}"
        name = slot if seat is None else f"{('Ann', 'Bo')[seat]}'s "
        phone, step = phones[game.seat], host.at("reveal").state["step"]
        phone.get_by_text("Your turn").wait_for()
        cards = phone.get_by_label(re.compile(f"^{name}(\\w* ?card.*)?$"))
        card = cards.nth(0 if seat is None else at).and_(phone.locator("button"))
        card.tap() if taps else by_keyboard(phone, card.get_attribute("aria-label"))
        host.until(lambda step=step: host.state["step"] != step)
        if (taps := taps + 1) == 1:
            audit(screen, f": {wanted} ")
            hand = phone.locator(".own .face").all_inner_texts()
            server.kill(), server.start(), host.reconnect(), phone.reload()
            expect(phone.locator(".own .face")).to_have_text(
                [text.replace("\n", "") for text in hand]
            )
            expect(phone.locator(".card.out b")).to_have_text(str(wanted))
    audit(screen, f"{('Ann', 'Bo')[game.winners[0]]} wins!")
    phones[1].get_by_text("wins!").wait_for()
