// A player's page.

import { h } from "../lib/dom.js";
import { connect, send } from "../lib/link.js";
import { avatar, button, chip, closeDialog, dialog, dots, notices, openDialog, said, spaced, timer } from "../lib/parts.js";
import { howToPlay } from "../lib/rules.js";
import { inRoom, isWriting, kept, mount, playerOf, randomId, state, TITLES, ui } from "../lib/store.js";
import { seekingPhone } from "../seeking/phone.js";
import { tribesDialog } from "../seeking/tribes.js";
import { appealDialog } from "../writing/appeal.js";
import { writingPhone } from "../writing/phone.js";
import { askCode, askName } from "./door.js";

const address = new URLSearchParams(location.search);
const room = (address.get("room") ?? "").toUpperCase().replace(/[^A-Z]/g, "").slice(0, 40);
let wasAwaited, lastScene;

function page() {
  const main = (key, content) => h("main", { key, tabindex: -1 }, content);
  if (!room || ui.ended) return [main("code", askCode())];
  if (!state.you) return [main("door", state.you === null ? askName() : waiting("Connecting")), notices()];
  const me = playerOf(state.you.id);
  const game = state.game && (isWriting() ? writingPhone : seekingPhone);
  return [bar(me), main(scene(), me.away ? away(me) : game ? game() : lobby(me)),
    notices(), menu(), appealDialog(false), tribesDialog()];
}

const scene = () => `${state.room?.number} ${state.game?.round} ${state.game?.space}`;
const waiting = (text) => h("div.waiting", h("h1", text), dots());

function bar(me) {
  const { game } = state;
  const progress = game?.round ? `Round ${game.round} of ${game.rounds}` : TITLES[state.room.settings.game];
  return h("header", avatar(me), h("p", h("b.name", said(me.name)), h("small", progress)), timer(),
    button("Menu", () => openDialog("menu"), "quiet"));
}

function lobby(me) {
  return [
    h("div.crowned", avatar(me)), h("h1", "You’re in!"), h("p.soft", "The host starts the game ", dots()),
    howToPlay(), h("ul.chips", { "aria-label": "Players" }, inRoom().map((player) => chip(player))),
  ];
}

function away(me) {
  return h("div.waiting", h("h1", "You stepped away"),
    h("p.soft", me.bot ? "A bot is playing for you." : "The game is going on without you."),
    button("I’m back", () => send("back")));
}

function menu() {
  return dialog("menu", "How to play", () => [
    howToPlay(),
    !isWriting() && button("The tribes", () => openDialog("tribes"), "plain"),
    button("Step away", () => (send("away"), closeDialog()), "plain"),
    h("p.soft", `Room ${spaced(state.room.code)}. If you close this page, open the same link to get your seat back.`),
  ]);
}

function afterDrawing() {
  const awaited = Boolean(state.you && state.awaited.includes(state.you.id));
  if (awaited && !wasAwaited && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  const now = `${scene()} ${state.game?.round && state.game.stage === "vote"}`;
  if (now !== lastScene) scrollTo(0, 0);
  [wasAwaited, lastScene] = [awaited, now];
  if (state.room) document.title = TITLES[state.room.settings.game];
}

// `seat` lets several tabs of one browser be several players.
Object.assign(ui, { code: address.get("room") ?? "", seatName: `${room} ${address.get("seat") ?? ""}` });
mount(page, afterDrawing);
if (room) connect({ room, token: kept(`token ${ui.seatName}`) ?? kept(`token ${ui.seatName}`, randomId(20)) });
