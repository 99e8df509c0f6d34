// Picking two answers to put to the table. The host can also hide one.

import { h } from "../lib/dom.js";
import { send } from "../lib/link.js";
import { button, closeDialog, dialog, openDialog, said } from "../lib/parts.js";
import { change, state, ui } from "../lib/store.js";
import { promptTitle } from "./prompt.js";

export const canAppeal = () => state.game?.columns?.some(({ groups }) => groups.length);
export const openAppeal = () => openDialog("appeal", { picked: [] });

export function appealDialog(isHost) {
  if (ui.dialog === "appeal" && !state.game?.columns) ui.dialog = null; // the round is over
  return dialog("appeal", isHost ? "Appeal or hide" : "Appeal", () => {
    const [a, b] = ui.picked;
    const finish = (action, given) => async () => (await send(action, given)) && closeDialog();
    const shown = state.game.columns.map((each, space) => (each.whole || isHost) && answers(each, space));
    return [
      h("p", "Pick two answers that should match, or two that should not.", isHost && " Pick one to hide it."),
      shown.reverse(),
      h("div.row.actions",
        isHost && button("Hide it", finish("hide", { answer: a }), "plain", { disabled: !a || Boolean(b) }),
        button("Ask for a ruling", finish("appeal", { a, b }), "", { disabled: !b })),
    ];
  });
}

function answers({ groups, rest = [] }, space) {
  const lists = [...groups.map((group) => group.answers), ...rest.map(({ answer }) => [answer])];
  const toggle = (text) => h("button.pick", { type: "button", "aria-pressed": ui.picked.includes(text),
    onclick: () => pick(text) }, said(text));
  return h("section", promptTitle(space, "h3"),
    h("div.picks", lists.filter(([text]) => text).map((texts) => h("span.together", texts.map(toggle)))));
}

function pick(text) {
  const others = ui.picked.filter((each) => each !== text);
  change({ picked: others.length < ui.picked.length ? others : [...others.slice(-1), text] });
}
