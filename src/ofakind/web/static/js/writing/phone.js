// 3 of a Kind on a phone.

import { h } from "../lib/dom.js";
import { play } from "../lib/link.js";
import { button, count, dots, loading, said } from "../lib/parts.js";
import { playerOf, state } from "../lib/store.js";
import { canAppeal, openAppeal } from "./appeal.js";
import { lastDecision, question } from "./ballot.js";
import { answerCard } from "./card.js";
import { column, styleCandidates } from "./groups.js";
import { chooser, nextCard, promptTitle, spread } from "./prompt.js";
import { finale, scoreboard, standings } from "./scores.js";

const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

const mine = () => ({ mine: state.you.seat });
const waiting = (title, ...more) => h("div.waiting", h("h1", title), dots(), more);

const STAGES = {
  choose: () => (state.you.hand?.length ? hand() : [spread(), waiting([said(chooser().name), ` is choosing ${nextCard()}`])]),
  write: () => (state.you.card ? answerCard() : [spread(), waiting("The others are writing")]),
  screen: () => waiting("The host is checking the answers"),
  compare: () => (state.game.columns.length ? page() : waiting("Comparing the answers", loading())),
  reveal: page,
  rest: page,
  scores: page,
  vote,
  style,
  over: () => [finale(), place(2), scoreboard({ most: 10, ...mine() }), h("p.soft", "Stay here for the next game.")],
};

export const writingPhone = () => STAGES[state.game.stage]();

function hand() {
  const { chosen } = state.game;
  const kind = chosen.length ? `space-${chosen.length - 1}` : "category";
  return [
    h("h1", `Choose ${nextCard()}`),
    h("p.soft", chosen.length ? ["The category is ", h("b", chosen[0]), "."] : "You are the dealer."),
    chosen.length > 1 && h("p.soft", `So far: ${chosen.slice(1).join(", ")}`),
    h("div.hand", state.you.hand.map((card) =>
      h("button.playing-card", { type: "button", key: card, class: kind, onclick: () => play("choose", { card }) },
        h("b", card)))),
  ];
}

function page() {
  const { stage, space, round, columns } = state.game;
  const resting = stage === "rest" || stage === "scores";
  const body = space < 3
    ? [promptTitle(space), lastDecision(), column(space, mine())]
    : [h("h1", `After round ${round}`), place(), lastDecision(), scoreboard({ most: 10, ...mine() })];
  return [body, h("div.row.actions",
    canAppeal() && columns[0].whole && button("Appeal", openAppeal, "plain"),
    resting && !state.room.settings.host_advances && ready())];
}

function ready() {
  const label = state.you.ready ? `${state.game.ready} ready` : "Ready";
  return button(label, () => play("go_on"), state.you.ready ? "done" : "", { key: "ready", "aria-pressed": state.you.ready });
}

/** Where this player stands, if that is at the place `from` or below. */
function place(from = 1) {
  const own = standings().find(({ seat }) => seat === state.you.seat);
  if (!own || own.place < from || state.game.challenge) return null;
  const suffix = SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(own.place)];
  return h("p.soft", `You are ${own.place}${suffix}, with ${count(own.total, "point")}.`);
}

function vote() {
  if (state.room.settings.host_decides) return [question(), h("p.soft", "The host decides ", dots())];
  const choice = (label, same, kind) =>
    button(label, () => play("vote", { same }), kind, { "aria-pressed": state.you.vote === same });
  return [question(), h("p.soft", { role: "status" }, `${count(state.game.ballot.votes, "vote")} so far`),
    h("div.row.actions.votes", choice("Same", true, "yes"), choice("Different", false, "no"))];
}

function style() {
  const [giver] = state.awaited;
  const { owed } = state.game;
  const appeal = h("div.row.actions", button("Appeal", openAppeal, "plain"));
  if (giver !== state.you.id) {
    return [promptTitle(owed), h("p.decision", said(playerOf(giver).name), " is giving the style point ", dots()),
      column(owed, mine()), appeal];
  }
  return [promptTitle(owed, "p"), h("h1", "Give a point for style"), h("p.soft", "Which answer do you like best?"),
    h("div.hand.long", styleCandidates().map(({ seats, answers }) =>
      h("button.playing-card.category", { type: "button", onclick: () => play("award", { seats }) }, h("b", said(answers[0]))))),
    appeal];
}
