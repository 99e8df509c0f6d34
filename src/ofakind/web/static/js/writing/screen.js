// 3 of a Kind on the big screen, and the host's buttons for each stage.

import { h } from "../lib/dom.js";
import { once, play, send } from "../lib/link.js";
import { button, chip, count, dots, loading, openDialog, said } from "../lib/parts.js";
import { playerOf, state, ui } from "../lib/store.js";
import { canAppeal, openAppeal } from "./appeal.js";
import { lastDecision, question } from "./ballot.js";
import { column, isClass } from "./groups.js";
import { chooser, nextCard, promptTitle, SPACES, spread } from "./prompt.js";
import { finale, scoreboard } from "./scores.js";

const MOST_SCORES = 10;
const MOST_FINAL = 8;
const MOST_NAMED = 12; // of those in a class who are still writing

const waiting = (title, ...more) => h("div.waiting", h("h1", title, " ", dots()), more);

const STAGES = {
  choose: () => [spread(), waiting([said(chooser().name), ` is choosing ${nextCard()}`])],
  write: () => [spread(), writers()],
  screen: () => (state.screening ? screening() : [spread(), waiting("The host is checking the answers")]),
  compare: () => (state.game.columns.length ? page() : [spread(), waiting("Comparing the answers", loading())]),
  reveal: page,
  rest: page,
  scores: page,
  vote: () => [question(), h("p.lead", state.room.settings.host_decides
    ? "The host decides" : `Vote on your phone · ${count(state.game.ballot.votes, "vote")}`)],
  style: () => [promptTitle(state.game.owed), column(state.game.owed, { fromAfar: true }),
    h("p.lead", "★ ", said(playerOf(state.awaited[0]).name), " is giving the style point ", dots())],
  over: () => h("div.ending", finale(), scoreboard({ most: MOST_FINAL })),
};

export const writingScreen = () => STAGES[state.game.stage]();

function writers() {
  const players = state.game.seats.map(playerOf).filter(({ away, bot }) => bot || !away);
  const busy = players.filter(({ id }) => state.awaited.includes(id));
  const named = isClass() ? (busy.length <= MOST_NAMED ? busy : []) : players;
  const done = players.length - busy.length;
  return h("div.waiting",
    h("h1", isClass() ? `${done} of ${players.length} cards are in` : "Write your answers on your phone"),
    isClass() && h("span.bar.wide", { "--done": done / players.length }),
    h("ul.chips", named.map((player) => chip(player, busy.includes(player) ? "" : "done"))), loading());
}

function page() {
  const { space, round } = state.game;
  return space < 3
    ? [promptTitle(space), column(space, { fromAfar: true }), lastDecision()]
    : [h("h1", `After round ${round}`), scoreboard({ most: MOST_SCORES }), lastDecision()];
}

function screening() {
  const toggle = ({ answer, hidden }) => h("button.pick.hides", { type: "button", "aria-pressed": hidden,
    onclick: () => send("hide", { answer, hidden: !hidden }) }, said(answer));
  return [h("h1", "Tap any answer to hide it"), h("p.soft", "A hidden answer is never shown, and scores nothing."),
    h("div.screening", SPACES.map((space) =>
      h("section", promptTitle(space, "h2"), h("div.picks", state.screening[space].map(toggle)))))];
}

/** The last button is the one that the space bar presses. */
export function writingControls() {
  const { stage, space, round, rounds, ready, ballot } = state.game;
  const next = (label, kind = "") => button(label, once("advance"), kind, { id: kind ? null : "next" });
  const decide = (label, same, kind) => button(label, () => play("decide", { same }), kind);
  const appeal = canAppeal() && button("Appeal or hide", openAppeal, "quiet");
  const readied = ready > 0 && h("span.soft", `${ready} ready`);
  switch (stage) {
    case "choose": return [next("Pick for them", "quiet")];
    case "write": return [next("Collect the cards now", "quiet")];
    case "screen": return ui.remote ? [next("Show the answers")] : [
      button("Check them on my phone", () => openDialog("remote"), "plain"),
      h("a.button.plain", { href: `#room=${state.room.code}&remote=once` }, "Check them here"),
      next("Show them unchecked", "quiet")];
    case "reveal": return [appeal, next("Show all")];
    case "vote": return [
      button(ballot.waiting ? "Leave all to the matcher" : "Leave it", () => play("drop_calls"), "quiet"),
      decide("Rule: same", true, "yes"), decide("Rule: different", false, "no"),
      !state.room.settings.host_decides && next("Count the votes")];
    case "style": return [appeal, next("Pick for them", "quiet")];
    case "rest": return [readied, appeal, next(space < 2 ? "Next adjective" : "Scores")];
    case "scores": return [readied, appeal, next(round < rounds ? "Next round" : "Final result")];
    default: return [];
  }
}
