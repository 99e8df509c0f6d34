// A room's settings.

import { h } from "../lib/dom.js";
import { send } from "../lib/link.js";
import { isWriting, state } from "../lib/store.js";

const PACES = [[2.5, "Slow"], [1.5, "Steady"], [0.7, "Quick"]];
const TIMERS = [[0, "None"], [30, "30 seconds"], [60, "1 minute"], [90, "90 seconds"], [120, "2 minutes"], [180, "3 minutes"]];
const ROUNDS = [1, 2, 3, 4, 5, 6, 8, 10, 12].map((n) => [n, n]);

export function settingsForm() {
  const open = !state.game; // the rules are fixed once the cards are dealt
  const dealt = !state.house.fixed.includes("prompts");
  const options = isWriting() ? [
    open && dealt && select("rounds", "Rounds", ROUNDS),
    select("timer", "Timer for writing", TIMERS),
    select("pace", "Pace of the reveal", PACES),
    open && toggle("stylish", "Stylish", "A style point whenever two answers have no match"),
    open && dealt && toggle("choosy", "Choosy", "Choose from three cards, not two"),
    toggle("screening", "Check answers first", "You can hide any answer before it is shown"),
    toggle("ask_close_calls", "Ask about close calls", "If not, the matcher’s guess stands unless someone appeals"),
    toggle("host_decides", "The host decides", "In place of a vote on the phones"),
    toggle("host_advances", "Only the host moves on", "Phones get no Ready button"),
  ] : [
    select("pace", "Pace of the bots", PACES),
    toggle("hints", "Hints", "A player can ask the belief bot what it would do"),
    open && toggle("referee", "Referee", "Cards are added whenever no set can be reached"),
  ];
  return h("div.settings", options, toggle("locked", "Lock the room", "Nobody new can join"));
}

function toggle(name, label, help) {
  const onchange = ({ target }) => {
    state.room.settings[name] = target.checked;
    send("set", { [name]: target.checked });
  };
  return h("label.setting", h("span", h("b", label), h("small", help)),
    h("input.switch", { type: "checkbox", role: "switch", checked: state.room.settings[name], onchange }));
}

function select(name, label, options) {
  const now = state.room.settings[name];
  const all = options.some(([value]) => value === now) ? options : [...options, [now, now]];
  const onchange = ({ target }) => send("set", { [name]: (state.room.settings[name] = Number(target.value)) });
  return h("label.setting", h("b", label),
    h("select", { onchange }, all.map(([value, text]) => h("option", { value: String(value), selected: value === now }, text))));
}
