// A refusal, shown for a few seconds.

import { h } from "./dom.js";
import { change, ui } from "./store.js";

let fading;

export function toast(text) {
  clearTimeout(fading);
  fading = setTimeout(() => change({ toast: null }), 6000);
  change({ toast: text });
}

export const toasted = () => ui.toast && h("p.toast", { role: "alert", key: ui.toast }, ui.toast);
