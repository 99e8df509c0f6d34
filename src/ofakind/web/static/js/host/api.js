// The host's requests outside a room.

import { ui } from "../lib/store.js";

async function call(path, options) {
  const reply = await fetch(`api/${path}`, { ...options, headers: { Authorization: `Bearer ${ui.key}` } })
    .catch(() => Promise.reject(new Error("The server cannot be reached.")));
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({ error: `The server answered ${reply.status} ${reply.statusText}` }));
  throw Object.assign(new Error(error), { status: reply.status });
}

export const get = async (path) => (await call(path)).json();
export const post = async (path, body) => (await call(path, { method: "POST", body })).json();

export async function download(name, path, body) {
  const file = await (await call(path, body && { method: "POST", body })).blob();
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
