// What the server has said, what this page is doing, and drawing both.

import { patch } from "./dom.js";

export const state = {}; // the server's parts, by name
export const ui = {}; // this page's own: an open dialog, a half-typed name

const app = document.getElementById("app");
let view, afterwards, due;

export function mount(page, after = () => {}) {
  [view, afterwards] = [page, after];
  redraw();
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    patch(app, view().flat().filter(Boolean));
    // When the focused control has gone, a keyboard or a screen reader starts again at the top.
    if (document.activeElement === document.body) app.querySelector("main")?.focus({ preventScroll: true });
    afterwards();
  });
}

export function change(values) {
  Object.assign(ui, values);
  redraw();
}

/** Storage that outlasts a reload. A browser may forbid it, and the game then goes on without. */
export function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`ofakind ${name}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`ofakind ${name}`));
  } catch {
    return value ?? null;
  }
}

export function randomId(bytes) {
  const digits = (byte) => byte.toString(16).padStart(2, "0");
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map(digits).join("");
}

export const playerOf = (id) => state.players.find((player) => player.id === id);
export const seated = (seat) => playerOf(state.game.seats[seat]);
export const inRoom = () => state.players.filter((player) => !player.removed);
export const isWriting = () => state.room.settings.game === "three-of-a-kind";
export const TITLES = { "three-of-a-kind": "3 of a Kind", "three-by-three": "Three-by-Three" };
