// The big screen before a game: how to join, who has, and what to play.

import { h } from "../lib/dom.js";
import { send } from "../lib/link.js";
import { button, count, dots, loading, openDialog, spaced } from "../lib/parts.js";
import { howToPlay } from "../lib/rules.js";
import { inRoom, isWriting, randomId, state, TITLES } from "../lib/store.js";
import { addBot, playerButtons } from "./players.js";

const BLURBS = { "three-of-a-kind": "Think alike · 2 to 60 players", "three-by-three": "Find the sets · 2 to 6 players" };
const SEEKING_SEATS = 6;

// A path keeps its last slash, without which the page's relative addresses would lead outside it.
export const shortAddress = () => state.house.base.replace(/^(https?:\/\/[^/]+)\/$/, "$1").replace(/^http:\/\//, "");

export function invitation() {
  const { join_qr: qr, join, reachable } = state.house;
  return h("section.invitation",
    h("h2", "Scan to join"),
    h("img.qr", { src: qr, alt: `A QR code for ${join}` }),
    h("p", "or go to ", h("b", shortAddress()), " and type"),
    h("p.room-code", spaced(state.room.code)),
    !reachable && h("p.advice", "Phones cannot get in yet: start the server with ", h("b", "--lan"), ". Or ",
      h("a", { href: join, target: "_blank", onclick: ({ target }) => (target.href = `${join}&seat=${randomId(3)}`) },
        "play in another tab"), "."));
}

export function lobby() {
  const players = inRoom().length;
  const watchers = isWriting() ? 0 : players - SEEKING_SEATS;
  return h("div.lobby", invitation(),
    h("section.gathering", { class: players > 16 && "crowded" },
      h("div.games", { role: "group", "aria-label": "The game" }, Object.keys(TITLES).map(gameButton)),
      h("h1", players ? count(players, "player") : ["Waiting for players ", dots()]),
      players ? playerButtons() : howToPlay(),
      players === 2 && isWriting() && h("p.soft", "Two players play as a team: the 2-player challenge."),
      watchers > 0 && h("p.soft", `The first six play, and ${watchers} will watch.`),
      h("div.row.spread", addBot(), button(summary(), () => openDialog("settings"), "plain")), isWriting() && loading()));
}

function summary() {
  const { rounds, timer, stylish, choosy, hints, referee } = state.room.settings;
  const parts = isWriting()
    ? [count(rounds, "round"), timer ? `${timer} seconds` : "no timer", stylish && "Stylish", choosy && "Choosy"]
    : [hints ? "Hints" : "No hints", referee ? "referee" : "no referee"];
  return parts.filter(Boolean).join(" · ");
}

function gameButton(game) {
  const chosen = state.room.settings.game === game;
  return h("button.game", { type: "button", "aria-pressed": chosen, onclick: () => send("set", { game }) },
    h("b", TITLES[game]), h("small", BLURBS[game]));
}
