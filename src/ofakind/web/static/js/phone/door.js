// Getting in: the room's code, a study's notice, and a name.

import { h } from "../lib/dom.js";
import { request } from "../lib/link.js";
import { logo } from "../lib/parts.js";
import { change, kept, state, ui } from "../lib/store.js";

const LONGEST_NAME = 24;

function form(title, submit, ...content) {
  const onsubmit = (event) => (event.preventDefault(), submit());
  return h("form.door", { key: title, onsubmit }, logo(""), h("h1", title), content);
}

const problem = (text) => text && h("p.clash", { role: "alert" }, text);

export function askCode() {
  const go = () => location.assign(`?room=${encodeURIComponent(ui.code.trim())}`);
  return form("Join a game", go,
    h("label", { for: "code" }, "The code on the big screen"),
    h("input.code", { id: "code", value: ui.code, required: true, maxlength: 12, placeholder: "ABCD-EFGH",
      autocomplete: "off", autocapitalize: "characters", spellcheck: "false",
      oninput: ({ target }) => change({ code: target.value }) }),
    problem(ui.ended),
    h("button.button", "Next"));
}

export function askName() {
  ui.name ??= kept("name") ?? "";
  return form("Take a seat", join,
    state.notice && [
      h("div.notice", { tabindex: 0, role: "region", "aria-label": "Notice" }, state.notice),
      h("label.check", h("input", { type: "checkbox", required: true }), "I have read this, and I agree")],
    h("label", { for: "name" }, "Your name"),
    h("input", { id: "name", value: ui.name, required: true, maxlength: LONGEST_NAME, dir: "auto",
      autocomplete: "nickname", enterkeyhint: "go", oninput: ({ target }) => change({ name: target.value }) }),
    problem(ui.refusal),
    h("button.button", "Join"),
    !state.notice && h("p.soft", "The host's computer keeps the names and moves of each game."));
}

async function join() {
  const refusal = await request("join", { name: kept("name", ui.name), agreed: true });
  change({ refusal: refusal?.error });
}
