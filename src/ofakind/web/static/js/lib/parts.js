// The small pieces that every page is made of.

import { h } from "./dom.js";
import { secondsLeft } from "./link.js";
import { change, redraw, state, ui } from "./store.js";
import { toasted } from "./toast.js";

const COLOURS = 8;

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const spaced = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;
export const said = (text) => h("bdi", text); // someone's own words, in their own direction

export function listed(names, most = 4) {
  const more = names.length - most;
  const shown = more > 1 ? [...names.slice(0, most), `${more} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

export function button(label, onclick, kind = "", props = {}) {
  // By its key, the focus never stays on a button that has become another.
  return h("button.button", { type: "button", key: props.id ?? String(label), class: kind, onclick, ...props }, label);
}

export function avatar(player) {
  const classes = [`colour-${player.id % COLOURS}`, player.bot && "bot"];
  const initial = [...player.name][0].toUpperCase();
  return h("span.avatar", { class: classes, "aria-hidden": true }, !player.bot && initial);
}

export function chip(player, mark = "") {
  const absent = player.person && !player.bot && (player.away || !player.online);
  return h("li.chip", { key: player.id, class: [absent && "absent", mark] },
    avatar(player), h("bdi.name", player.name),
    absent && h("small", player.away ? "away" : "offline"),
    mark === "done" && h("span.tick", { role: "img", "aria-label": "done" }));
}

export const logo = (title) => h("span.logo", h("img", { src: "static/icon.svg", alt: "" }), title);
export const dots = () => h("span.dots", { "aria-hidden": true }, h("i"), h("i"), h("i"));

export function timer() {
  if (!state.deadline) return null;
  const seconds = Math.max(0, Math.ceil(secondsLeft()));
  const label = `${count(seconds, "second")} left`;
  const shown = seconds < 60 ? seconds : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("span.timer", { role: "timer", class: seconds <= 10 && "short", "aria-label": label }, shown);
}
setInterval(() => state.deadline && redraw(), 250);

export function loading(progress = state.loading) {
  if (!progress) return null;
  const { text, step, steps } = progress;
  return h("div.loading", { role: "status" },
    h("span.bar", { "--done": step / (steps + 1) }), `${text} (step ${step} of ${steps})`);
}

/** What stands in the way of play, and any refusal. */
export function notices() {
  const lost = !ui.online && ui.failed && "Reconnecting… Your place is kept.";
  const stalled = state.stalled && `${state.trouble || "The server has a problem"} · Trying again…`;
  const text = lost || stalled;
  return h("aside.notices", { "aria-label": "Notices" },
    text && h("p.toast.calm", { role: "status" }, text), !ui.dialog && toasted());
}

export const openDialog = (name, values = {}) => change({ dialog: name, toast: null, ...values });

export function closeDialog() {
  document.querySelector("dialog")?.close(); // gives the focus back
  change({ dialog: null });
}

export function dialog(name, title, content) {
  if (ui.dialog !== name) return null;
  const oncancel = () => change({ dialog: null });
  const onclick = ({ target, currentTarget }) => target === currentTarget && closeDialog();
  return h("dialog", { key: name, oncancel, onclick, "aria-labelledby": "dialog-title" },
    h("div.sheet",
      h("div.row.spread", h("h2", { id: "dialog-title" }, title), button("Close", closeDialog, "quiet")),
      toasted(), content()));
}

export function confetti() {
  const piece = (_, n) => h("i", { class: `colour-${n % COLOURS}`, "--n": n, "--x": (n * 37) % 100 });
  return h("div.confetti", { "aria-hidden": true }, Array.from({ length: 40 }, piece));
}
