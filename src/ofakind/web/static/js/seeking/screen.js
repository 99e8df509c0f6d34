// Three-by-Three on the big screen.

import { h } from "../lib/dom.js";
import { listed, said } from "../lib/parts.js";
import { playerOf, state } from "../lib/store.js";
import { ending, hand, headline, matrix, story } from "./board.js";

export function seekingScreen() {
  const { stage, seats } = state.game;
  if (stage === "over") return ending();
  const hands = seats.map((_, seat) => hand(seat));
  const half = Math.ceil(hands.length / 2);
  const voters = said(listed(state.awaited.map((id) => playerOf(id).name)));
  return h("div.board", { class: stage },
    h("div.side", hands.slice(0, half).reverse()), // so that the turn goes clockwise
    h("div.middle", h("h1", headline()), matrix(), stage === "vote" ? h("p.story", "Waiting for ", voters) : story()),
    h("div.side", hands.slice(half)));
}
