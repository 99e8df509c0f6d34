// Three-by-Three on a phone.

import { h } from "../lib/dom.js";
import { play } from "../lib/link.js";
import { button } from "../lib/parts.js";
import { state } from "../lib/store.js";
import { ending, hand, headline, matrix, story } from "./board.js";

export function seekingPhone() {
  const { stage, seats } = state.game;
  const { seat } = state.you;
  if (stage === "over") return ending();
  const clockwise = seats.map((_, at) => (at + (seat ?? -1) + 1) % seats.length);
  return h("div.board", { class: [stage, state.you.reveals && "my-move"] },
    h("h1", headline()),
    state.you.reveals && !state.game.story.length ? h("p.story", "Tap a card in the matrix, or at an end of any hand.") : story(),
    h("div.others", clockwise.filter((other) => other !== seat).map(hand)),
    matrix(),
    h("div.actions.dock", seat === null ? h("p.soft", "You are watching, and play in the next game.") : hand(seat),
      h("div.choices", choices())));
}

function choices() {
  const { vote, reveals, propose, hint } = state.you;
  const move = (code) => () => play("move", { code });
  if (vote) {
    return [button("Yes, add cards", move(vote.agree), "yes"), button("No", move(vote.refuse), "no")];
  }
  const advice = hint === "wanted" ? "Thinking…" : hint === null ? "Hint" : "See the glow";
  const adviceIsToPropose = hint !== null && hint === propose;
  return reveals && [
    propose && button("Add cards?", move(propose), adviceIsToPropose ? "hinted" : "plain"),
    state.room.settings.hints && button(advice, () => play("ask_hint"), "plain", { disabled: hint !== null })];
}
