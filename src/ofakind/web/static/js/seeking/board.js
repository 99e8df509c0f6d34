// The cards of Three-by-Three. On a phone whose move it is, those that can be shown are buttons.

import { h } from "../lib/dom.js";
import { play } from "../lib/link.js";
import { avatar, confetti, count, said } from "../lib/parts.js";
import { seated, state } from "../lib/store.js";
import { tribe } from "./tribes.js";

const BLOCK = 12; // added cards make a fourth row and then a new block, so that no card changes its neighbours

const slotName = (slot) => `${"abc"[slot % 3]}${Math.floor(slot / 3) + 1}`;

export function matrix() {
  const cards = state.game.matrix.map((face, at) => card(null, at, face, face));
  const blocks = Array.from({ length: Math.ceil(cards.length / BLOCK) }, (_, n) => cards.slice(n * BLOCK, (n + 1) * BLOCK));
  return h("section.matrix", { "aria-label": "The matrix", class: cards.length > 9 ? `blocks-${blocks.length}` : "square" },
    blocks.map((block) => h("div.block", block)));
}

export function hand(seat) {
  const { hands, sets, on_turn: onTurn, stage } = state.game;
  const [player, own] = [seated(seat), seat === state.you?.seat];
  const faces = own ? state.you.hand : hands[seat];
  return h("section.seat", { key: seat, "aria-label": `${player.name}'s hand`,
    class: [seat === onTurn && stage !== "over" && "on-turn", own && "own"] },
    h("p.owner", avatar(player), h("bdi.name", own ? "Your hand" : player.name),
      h("span.sets", sets[seat].map((won) => h("span.won", { key: won, class: tribe(won).camp, role: "img",
        "aria-label": `the set of ${tribe(won).name}` }, won)))),
    h("div.cards", faces.map((face, at) => card(seat, at, face, hands[seat][at]))));
}

/** `face` is what this screen sees, and `out` is whether everyone sees it. */
function card(seat, at, face, out) {
  if (face === null) return h("span.card.hole", { key: at });
  const moves = state.you?.reveals?.filter((move) => move.seat === seat && move.at === at) ?? [];
  const hinted = moves.some(({ code }) => code === state.you.hint);
  const place = seat === null ? slotName(at) : endName(seat, at, moves[0]);
  const where = seat === null ? `card ${place}` : `${seated(seat).name}'s ${place || "middle"} card`;
  const label = `${where}${face ? `: ${face} ${tribe(face).name}` : ""}${hinted ? ", the hint" : ""}`;
  const side = face
    ? h("span.face", { key: face, class: tribe(face).camp }, h("b", face), h("small", tribe(face).name))
    : h("span.back", h("small", place.replace("est", "")));
  const props = { key: at, class: [out && "out", hinted && "hinted"], "aria-label": label };
  return moves.length
    ? h("button.card", { ...props, type: "button", onclick: () => play("move", { code: moves[0].code }) }, side)
    : h("span.card", { ...props, role: "img" }, side);
}

function endName(seat, at, move) {
  return move?.end ?? (at === 0 ? "lowest" : at === state.game.hands[seat].length - 1 ? "highest" : "");
}

export function headline() {
  const { stage, on_turn: onTurn } = state.game;
  const [name, own] = [said(seated(onTurn).name), onTurn === state.you?.seat];
  if (stage === "miss") return "No match";
  if (stage === "set") return own ? "You found a set!" : [name, " found a set!"];
  if (stage === "vote") return "Add three cards?";
  return own ? "Your turn" : [name, "’s turn"];
}

export const story = () => h("p.story", { role: "status" }, state.game.story.slice(-2).join(" "));
export const pile = () => `${count(state.game.pile, "card")} in the pile`;

export function ending() {
  const { winners, by_levi: byLevi } = state.game;
  if (!winners.length) return h("div.finale", h("h1", "Nobody wins"), h("p.soft", "The game reached its limit of turns."));
  const winner = seated(winners[0]);
  return h("div.finale", confetti(), h("div.crowned", avatar(winner)), h("h1", said(winner.name), " wins!"),
    h("p.soft", byLevi ? "with the three cards of Levi" : "with three sets"),
    h("div.cards", state.game.sets[winners[0]].map((won) =>
      h("span.card", h("span.face", { class: tribe(won).camp }, h("b", won), h("small", tribe(won).name))))));
}
