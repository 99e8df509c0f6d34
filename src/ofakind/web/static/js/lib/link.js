// The connection to a room. It comes back by itself, and sends again what was not answered.

import { change, randomId, redraw, state, ui } from "./store.js";
import { toast } from "./toast.js";

const FINAL = new Set([4003, 4004, 4009]); // close codes: removed, no such room, too many tabs
const TOO_LONG = 1009;
const PING_MS = 8000;
const SILENCE_MS = 4000;

const pending = new Map();
let socket, greeting, retry, silence, tries;

export function connect(hello) {
  disconnect();
  [greeting, tries] = [hello, 0];
  open();
}

export function disconnect() {
  drop();
  greeting = null;
  pending.clear();
  for (const part of Object.keys(state)) delete state[part];
  change({ online: false, ended: null, failed: false });
}

/** Asks for an action, and resolves to the refusal or null. `step` ties it to the moment on screen. */
export function request(action, given = {}, step = null) {
  const message = { id: randomId(8), do: action, given, step };
  return new Promise((resolve) => {
    pending.set(message.id, { message, resolve });
    transmit(message);
  });
}

/** An action that holds whenever it arrives. A refusal is shown. */
export async function send(action, given, step) {
  const refusal = await request(action, given, step);
  if (refusal && !refusal.stale) toast(refusal.error);
  return !refusal;
}

/** An action that is only for the moment on screen, so that a second tap does nothing. */
export const play = (action, given) => send(action, given, state.step);

/** A click that plays an action. The second of a double click could hit the next moment's button. */
export const once = (action) => (event) => event.detail > 1 || play(action);

/** Seconds until the room's timer runs out. */
export const secondsLeft = () => state.deadline - state.clock - (Date.now() - ui.clockAt) / 1000;

function open() {
  drop();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  silence = setTimeout(lost, 2 * SILENCE_MS);
  socket.onopen = () => {
    socket.send(JSON.stringify(greeting));
    for (const { message } of pending.values()) transmit(message);
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    if (code === TOO_LONG) pending.clear();
    if (!FINAL.has(code)) return lost();
    disconnect();
    change({ ended: reason });
  };
}

function receive({ replies = [], ...parts }) {
  clearTimeout(silence);
  [silence, tries] = [null, 0];
  Object.assign(state, parts);
  if ("clock" in parts) Object.assign(ui, { clockAt: Date.now(), online: true, failed: false });
  for (const reply of replies) {
    pending.get(reply.id)?.resolve(reply.error ? reply : null);
    pending.delete(reply.id);
  }
  redraw();
}

function transmit(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  silence ??= setTimeout(lost, SILENCE_MS); // a dead network closes nothing
}

function drop() {
  clearTimeout(retry);
  clearTimeout(silence);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = silence = null;
}

function lost() {
  drop();
  retry = setTimeout(open, Math.min(200 * 2 ** tries++, 2500) * (0.75 + Math.random() / 2));
  change({ online: false, failed: tries > 2 });
}

function wake() {
  if (!greeting || document.hidden) return;
  if (socket) transmit({ id: "ping", do: "ping" });
  else open();
  navigator.wakeLock?.request("screen").catch(() => {}); // only on HTTPS or loopback
}

setInterval(() => transmit({ id: "ping", do: "ping" }), PING_MS);
for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, wake);
addEventListener("click", wake, { once: true });
