// A round's cards, and who is choosing the next.

import { h } from "../lib/dom.js";
import { said } from "../lib/parts.js";
import { seated, state } from "../lib/store.js";

export const SPACES = [0, 1, 2];
export const adjectiveOf = (space) => state.game.chosen[space + 1];
export const nextCard = () => (state.game.chosen.length ? "an adjective" : "the category");
export const chooser = () => seated(state.game.choosers[state.game.chosen.length]);

/** The category above its three adjectives, face down until they are chosen. */
export function spread() {
  const { chosen, choosers } = state.game;
  const card = (at, kind) => at < chosen.length
    ? h("div.playing-card", { key: "up", class: kind }, h("small", at ? "Adjective" : "Category"), h("b", chosen[at]))
    : h("div.playing-card.blank", { class: [kind, at === chosen.length && "next"] },
        h("small", said(seated(choosers[at]).name)), h("b", "?"));
  return h("div.card-spread",
    card(0, "category"), h("div.adjectives", SPACES.map((space) => card(space + 1, `space-${space}`))));
}

export function promptTitle(space, tag = "h1") {
  return h(`${tag}.prompt`, h("span.adjective", { class: `space-${space}` }, adjectiveOf(space)), " ",
    h("span", state.game.chosen[0]));
}
