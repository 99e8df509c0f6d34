// A room on the big screen, or on the host's own phone.

import { h } from "../lib/dom.js";
import { once, send } from "../lib/link.js";
import { button, closeDialog, dialog, dots, logo, notices, openDialog, spaced, timer } from "../lib/parts.js";
import { howToPlay } from "../lib/rules.js";
import { inRoom, isWriting, kept, redraw, state, TITLES, ui } from "../lib/store.js";
import { pile } from "../seeking/board.js";
import { seekingScreen } from "../seeking/screen.js";
import { tribesDialog } from "../seeking/tribes.js";
import { appealDialog } from "../writing/appeal.js";
import { writingControls, writingScreen } from "../writing/screen.js";
import { invitation, lobby, shortAddress } from "./lobby.js";
import { playerDialog, playersDialog } from "./players.js";
import { settingsForm } from "./settings.js";
import { muted } from "./sound.js";

export function roomPage() {
  if (!state.room) {
    const home = h("a.button", { href: "#home" }, "See all rooms");
    return [h("main", { tabindex: -1 }, h("div.waiting", h("h1", ui.ended ?? "Connecting"), ui.ended ? home : dots())), notices()];
  }
  const { game, room } = state;
  const content = game ? (isWriting() ? writingScreen : seekingScreen)() : lobby();
  return [
    bar(),
    h("main.stage", { tabindex: -1 }, h("div.fit", { key: `${room.number} ${game?.round} ${game?.space}` }, content)),
    h("footer", button("Players", () => openDialog("players"), "quiet"), button("Settings", () => openDialog("settings"), "quiet"),
      button("More", () => openDialog("more"), "quiet"), h("p.news", { role: "status" }, game?.judge_failed ? "The model judge gave no rulings this round." : room.news), controls()),
    notices(), dialogs(),
  ];
}

function bar() {
  const { game, room, house } = state;
  const progress = game && (isWriting() ? `Round ${game.round} of ${game.rounds}` : pile());
  return h("header", logo(TITLES[room.settings.game]), h("p.progress", game?.stage !== "over" && progress), timer(),
    game && !room.settings.locked && h("button.late", { type: "button", onclick: () => openDialog("invitation") },
      h("span", h("small", `Join at ${shortAddress()}`), h("b", spaced(room.code))), h("img", { src: house.join_qr, alt: "" })));
}

function controls() {
  const { game } = state;
  if (!game) return button("Start the game", once("start"), "", { id: "next", disabled: inRoom().length < 2 });
  if (game.stage === "over") return [h("a.button.quiet", { href: "#home" }, "Get the data"), button("Play again", once("again"))];
  return isWriting() ? writingControls() : button("The tribes", () => openDialog("tribes"), "quiet");
}

function dialogs() {
  const finish = (action) => async () => (await send(action)) && closeDialog();
  const item = (label, onclick) => button(label, onclick, "plain");
  return [
    playersDialog(), playerDialog(), appealDialog(true), tribesDialog(),
    dialog("settings", "Settings", settingsForm),
    dialog("invitation", "Join this game", invitation),
    dialog("rules", "How to play", howToPlay),
    dialog("more", "More", () => [
      item("How to play", () => openDialog("rules")),
      item("Host from my phone", () => openDialog("remote")),
      item(muted() ? "Turn the sound on" : "Turn the sound off", () => (kept("muted", !muted()), redraw())),
      document.fullscreenEnabled && item("Full screen", () => (closeDialog(), document.documentElement.requestFullscreen())),
      h("a.button.plain", { href: "#home" }, "Other rooms, sheets and data"),
      item("End this game or room", () => openDialog("end"))]),
    dialog("end", "End it?", () => [
      h("p", "What has been played so far stays stored."),
      state.game && button("End the game, and keep the players", finish("again"), "no"),
      button("Close the room", finish("close"), "no")]),
    dialog("remote", "Host from your phone", () => [
      h("p", "Whoever scans this code can do all that the host can. Turn the projector away first."),
      h("details", h("summary.button.plain", "Show the code"),
        h("img.qr", { src: state.house.remote_qr, alt: "A QR code for the host's link" }))]),
  ];
}
