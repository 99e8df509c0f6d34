// Settling a sheet: its scores, its open questions, and one prompt's groups at a time.

import { download, get, post } from "../host/api.js";
import { h } from "../lib/dom.js";
import { button, closeDialog, count, dialog, dots, loading, logo, notices, openDialog, said } from "../lib/parts.js";
import { change, kept, ui } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { pair } from "../writing/ballot.js";
import { readingForm } from "./reading.js";

let latest = 0;

export function openSheet(number) {
  change({ number, sheet: null, unread: null, prompt: 0, find: "", reading: kept(`reading ${number}`) ?? {} });
  ask();
}

const body = (more) => JSON.stringify({ reading: ui.reading, prompt: ui.prompt, find: ui.find, ...more });

/** Sends a request about the sheet, and shows the sheet as it then is. */
async function ask(more = {}) {
  const mine = ++latest;
  const watching = setInterval(() => get("house").then((house) => change({ progress: house.loading }), () => {}), 1000);
  change({ busy: true });
  try {
    const sheet = await post(`sheets/${ui.number}`, body(more));
    if (mine === latest) change({ sheet, unread: null });
  } catch ({ message }) {
    if (more.do) toast(message);
    else change({ sheet: null, unread: message });
  }
  clearInterval(watching);
  if (mine === latest) change({ busy: false, progress: null });
}

function reread(reading) {
  change({ reading: kept(`reading ${ui.number}`, reading), prompt: 0, sheet: null, unread: null });
  ask();
}

export function sheetPage() {
  const { sheet, unread } = ui;
  const save = (suffix) => () => download(`scores.${suffix}`, `sheets/${ui.number}`, body({ do: suffix })).catch(({ message }) => toast(message));
  const content = sheet
    ? [h("h1", sheet.name), h("div.settling", h("div", question(), groups()), h("div", scores(), h("section.panel", readingForm(reread, false))))]
    : unread
      ? [h("h1", "This sheet cannot be read yet"), h("section.panel", h("p.clash", { role: "alert" }, unread), readingForm(reread, true))]
      : h("div.waiting", h("h1", "Comparing the answers ", dots()), loading(ui.progress));
  return [
    h("header", logo("ofakind"), h("p.progress"), h("a.button.quiet", { href: "#home" }, "Back"),
      sheet && [button("Download CSV", save("csv"), "plain"), button("Download Excel", save("xlsx"), "plain")]),
    h("main.desk", { tabindex: -1, "aria-busy": Boolean(ui.busy) }, content), notices(), moveDialog()];
}

function question() {
  const { question: asked, questions, can_undo: canUndo } = ui.sheet;
  const reply = (label, more, kind) => button(label, () => ui.busy || ask({ question: asked?.key, ...more }), kind);
  const undo = canUndo && reply("Undo", { do: "undo" }, "quiet");
  if (!asked) return h("section.panel", h("div.row.spread", h("h2", "Nothing is left to settle"), undo));
  const answers = asked.candidates
    ? asked.candidates.map(([player, answer]) => reply([said(answer), " · ", said(player)], { do: "award", player }, "plain"))
    : [reply("Same", { do: "answer", same: true }, "yes"), reply("Different", { do: "answer", same: false }, "no")];
  return h("section.panel",
    h("div.row.spread", h("h2", asked.ask ?? "Are these the same?"), h("span.tag", `${questions} to settle`)),
    h("p.soft", [asked.prompt, asked.stake].filter(Boolean).join(" · ")),
    !asked.candidates && [pair(asked.a, asked.b), h("p.soft", asked.opinion)],
    h("div.row", answers, reply("Skip", { do: "answer" }, "quiet"), undo,
      ui.sheet.has_judge && !asked.candidates && reply("Ask the model judge", { do: "consult" }, "quiet")));
}

function groups() {
  const { prompts, groups: shown, more_groups: more, blanks } = ui.sheet;
  const show = (values) => (change(values), ask());
  return h("section.panel", h("h2", "Groups"),
    h("div.row",
      h("select", { "aria-label": "Prompt", onchange: ({ target }) => show({ prompt: target.selectedIndex, find: "" }) },
        prompts.map((prompt, at) => h("option", { selected: at === ui.prompt }, prompt))),
      h("input", { type: "search", "aria-label": "Find an answer", placeholder: "Find an answer", value: ui.find,
        oninput: ({ target }) => show({ find: target.value }) })),
    h("p.soft", "Pick an answer to move it to another group."),
    h("ul.piles", shown.map(pile)), more > 0 && h("p.soft", `and ${count(more, "more group")}: search to find them`),
    blanks && h("p.soft", "No answer: ", said(blanks)));
}

function pile({ answers, players, size, points, reason, void: isVoid }) {
  const spelling = ([answer, times]) => h("button.pick", { type: "button", disabled: isVoid,
    onclick: () => openDialog("move", { moving: answer, alone: answers.length === 1 }) }, said(answer), times > 1 && ` ×${times}`);
  return h("li", { class: size > 1 && "match" }, h("b.size", points ? `+${points}` : size > 1 && `×${size}`),
    h("div", h("div.picks", answers.map(spelling)), h("small", said(players), players && " · ", reason)));
}

function moveDialog() {
  return ui.sheet && dialog("move", ["Move “", said(ui.moving), "” to"], () => {
    const move = (to) => () => (closeDialog(), ask({ do: "move", answer: ui.moving, to }));
    const others = ui.sheet.groups.filter((group) => !group.void && !group.answers.some(([text]) => text === ui.moving));
    return [
      h("input", { type: "search", "aria-label": "Find a group", placeholder: "Find a group", value: ui.find,
        oninput: ({ target }) => (change({ find: target.value }), ask()) }),
      h("div.picks", others.map(({ answers: [[text]], size }) =>
        h("button.pick", { type: "button", onclick: move(text) }, said(text), size > 1 && ` (${size})`))),
      !ui.alone && button("A group of its own", move(null), "plain")];
  });
}

function scores() {
  const { standing, notes, scores: rows, players } = ui.sheet;
  return h("section.panel", h("h2", "Scores"), h("p", { role: "status" }, standing),
    rows.length > 0 && h("table", h("thead", h("tr", h("th", "Player"), h("th", "Points"))),
      h("tbody", rows.map(([player, points]) => h("tr", h("td", said(player)), h("td", points))))),
    players > rows.length && h("p.soft", `and ${players - rows.length} more, in the download`),
    notes.map((note) => h("p.note", note)));
}
