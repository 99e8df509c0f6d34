// Managing the players: bots, names, seats.

import { h } from "../lib/dom.js";
import { send } from "../lib/link.js";
import { avatar, button, dialog, openDialog, said } from "../lib/parts.js";
import { change, inRoom, isWriting, playerOf, state, ui } from "../lib/store.js";

const offered = () => state.house.bots[state.room.settings.game];
const chosenBot = () => (offered().includes(ui.bot) ? ui.bot : offered()[0]);

function botPicker(label, onclick) {
  const options = offered().map((bot) => h("option", { value: bot, selected: bot === chosenBot() }, bot));
  return h("div.row", button(label, onclick, "plain"),
    h("select", { "aria-label": "Which bot", onchange: ({ target }) => change({ bot: target.value }) }, options));
}

export const addBot = () => botPicker("Add a bot", () => send("add_bot", { bot: chosenBot() }));

export function playerButtons() {
  return h("ul.chips", { "aria-label": "Players" }, inRoom().map((player) => {
    const note = player.bot ? "" : player.away ? "away" : player.online ? "" : "offline";
    const onclick = () => openDialog("player", { player: player.id, newName: player.name });
    return h("li", { key: player.id }, h("button.chip", { type: "button", class: note && "absent", onclick },
      avatar(player), h("bdi.name", player.name), note && h("small", note)));
  }));
}

export function playersDialog() {
  return dialog("players", "Players", () => [
    h("p.soft", "Pick someone to rename or remove them, or to have a bot take over."), playerButtons(), addBot()]);
}

export function playerDialog() {
  const player = playerOf(ui.player);
  if (ui.dialog === "player" && (!player || player.removed)) ui.dialog = null;
  return dialog("player", player && said(player.name), () => {
    const act = (action, given) => async (event) => {
      event.preventDefault();
      if (await send(action, { player: player.id, ...given })) change({ dialog: null });
    };
    const hasSeat = state.game?.seats.includes(player.id);
    return [
      h("form.row", { onsubmit: act("rename", { name: ui.newName }) },
        h("input", { "aria-label": "Name", value: ui.newName, maxlength: 24, required: true,
          oninput: ({ target }) => change({ newName: target.value }) }),
        h("button.button.plain", "Rename")),
      hasSeat && botPicker(player.bot ? "Change the bot" : "Have a bot take over", act("stand_in", { bot: chosenBot() })),
      hasSeat && !player.away && player.person && isWriting() && button("Go on without them", act("away"), "plain"),
      state.game && !hasSeat && player.person && !isWriting() && botSeats().map(([seat, bot]) =>
        button(["Give them ", said(bot.name), "’s seat"], act("give_seat", { seat }), "plain")),
      player.person && (player.open
        ? h("p.soft", "The next phone that joins with this name gets this seat.")
        : button("Move their seat to another phone", () => send("release", { player: player.id }), "plain")),
      button("Remove from the room", act("remove"), "no"),
    ];
  });
}

const botSeats = () => [...state.game.seats.map(playerOf).entries()].filter(([, player]) => player.bot);
