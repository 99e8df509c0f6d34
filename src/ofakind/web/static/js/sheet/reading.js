// How to read an unusual sheet. Each field is an option of `ofakind adjudicate`, which messages name.

import { h } from "../lib/dom.js";
import { ui } from "../lib/store.js";

const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const mapping = (line) => [line.split("=")[0].trim().toLowerCase(), line.split("=").slice(1).join("=").trim()];

const LIST = { tag: "textarea", read: lines, show: (value = []) => value.join("\n") };
const TEXT = { tag: "input", read: (text) => text.trim() || null, show: (value) => value ?? "" };
const PAIRS = { ...LIST, read: (text) => lines(text).map(mapping), show: (value = []) => value.map((p) => p.join("=")).join("\n") };

const FIELDS = {
  columns: [PAIRS, "Headings (--column)", "One on each line, as in answer=What they wrote"],
  ignore: [LIST, "Columns to leave out (--ignore)", "One heading on each line"],
  prompts: [LIST, "Columns that are prompts (--prompt)", "One heading on each line"],
  worksheet: [TEXT, "Worksheet (--worksheet)", "The workbook's tab to read"],
  encoding: [TEXT, "Encoding (--encoding)", "Such as cp1251"],
};
const FLAGS = {
  stylish: "The Stylish variant",
  latest: "Keep each player’s latest row (--latest)",
  skip_bad_rows: "Leave out bad rows (--skip-bad-rows)",
};

export function readingForm(reread, open) {
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    reread(Object.fromEntries([
      ...Object.entries(FIELDS).map(([name, [kind]]) => [name, kind.read(form.get(name))]),
      ...Object.keys(FLAGS).map((name) => [name, form.has(name)])]));
  };
  return h("details", { open }, h("summary", "How to read this sheet"),
    h("form.reading", { key: JSON.stringify(ui.reading), onsubmit },
      Object.entries(FLAGS).map(([name, label]) =>
        h("label.check", h("input", { type: "checkbox", name, defaultChecked: ui.reading[name] }), label)),
      Object.entries(FIELDS).map(([name, [{ tag, show }, label, help]]) => h("label", h("b", label), h("small", help),
        tag === "input" ? h(tag, { name, defaultValue: show(ui.reading[name]) }) : h(tag, { name, rows: 2 }, show(ui.reading[name])))),
      h("button.button", "Read it again")));
}
