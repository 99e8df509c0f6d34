// "The group must decide": a close call or an appeal, and how the last one ended.

import { h } from "../lib/dom.js";
import { said } from "../lib/parts.js";
import { playerOf, state } from "../lib/store.js";
import { promptTitle } from "./prompt.js";

const both = (a, b) => ["“", said(a), "” and “", said(b), "”"];
const claim = ({ a, b, same }) => [both(a, b), ` are ${same ? "the same" : "different"}`];

export function question() {
  const { a, b, space, appellant, matcher, repeat, waiting } = state.game.ballot;
  const cause = matcher ? "Close call" : [said(appellant ? playerOf(appellant).name : "The host"), " appeals"];
  return h("div.question", { key: state.step },
    promptTitle(space, "p"),
    h("h1", h("span.tag", cause), " Are these the same?"),
    pair(a, b),
    repeat && h("p", "One player wrote both. If they are the same, the second is void."),
    matcher && h("p.soft", `The matcher leans “${matcher.same ? "same" : "different"}”: ${matcher.reason}`),
    waiting > 0 && h("p.soft", `${waiting} more after this`));
}

export function pair(a, b) {
  return h("div.pair", h("b", said(a)), h("span", { "aria-label": "and", role: "img" }, "="), h("b", said(b)));
}

export function lastDecision() {
  const { decision } = state.game;
  if (!decision) return null;
  const { a, b, same, by, tally } = decision;
  const votes = by === "the table" ? ` (${Math.max(...tally)} to ${Math.min(...tally)})` : "";
  return h("p.decision", { key: `${a} ${b} ${same}`, role: "status" }, same === null
    ? ["No ruling on ", both(a, b), `${votes}, so they stay as they were.`]
    : [`${by[0].toUpperCase()}${by.slice(1)} says `, claim(decision), `${votes}.`]);
}

/** What a model judge settled, so that people know what they might appeal. */
export function modelRulings(space, most = Infinity) {
  const rulings = state.game.columns[space]?.model_rulings ?? [];
  const more = rulings.length - most;
  return rulings.length > 0 && h("ul.judged", { "aria-label": "The model judge’s rulings" },
    rulings.slice(0, most).map((ruling) => h("li", h("span.tag", "Model judge"), " ", claim(ruling))),
    more > 0 && h("li", `and ${more} more on your phones`));
}
