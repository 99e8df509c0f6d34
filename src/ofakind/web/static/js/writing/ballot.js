// "The group must decide": a close call or an appeal, and how the last one ended.

import { h } from "../lib/dom.js";
import { said } from "../lib/parts.js";
import { playerOf, state } from "../lib/store.js";
import { promptTitle } from "./prompt.js";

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
  const answers = ["“", said(a), "” and “", said(b), "”"];
  return h("p.decision", { key: `${a} ${b} ${same}`, role: "status" }, same === null
    ? ["No ruling on ", answers, `${votes}, so they stay as they were.`]
    : [`${by[0].toUpperCase()}${by.slice(1)} says `, answers, ` are ${same ? "the same" : "different"}${votes}.`]);
}
