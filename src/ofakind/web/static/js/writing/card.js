// A phone's answer card. What is typed is kept on the phone at once, and on the server soon after.

import { h } from "../lib/dom.js";
import { play, request } from "../lib/link.js";
import { button, dots, loading, said } from "../lib/parts.js";
import { kept, redraw, state, ui } from "../lib/store.js";
import { adjectiveOf, SPACES } from "./prompt.js";

const PAUSE_MS = 300;
const LONGEST = 300;
let draft, saving;

const tidy = (answers) => answers.map((answer) => answer.trim().split(/\s+/).join(" "));
const same = (a, b) => tidy(a).join("\n") === tidy(b).join("\n");

export function answerCard() {
  const { card } = state.you;
  const round = `${state.room.code} ${state.room.number} ${state.game.round}`;
  if (draft?.round !== round) {
    const stored = kept(`draft ${ui.seatName}`);
    draft = stored?.round === round ? stored : { round, answers: [...card.answers] };
    draft.sentAt = null;
  }
  if (card.status !== "draft") return handedIn(card);
  if (draft.sentAt !== state.clock && !same(draft.answers, card.answers)) save(); // after a break
  const repeats = (same(draft.answers, card.answers) && card.repeats) || [];
  return h("form.answer-card", { onsubmit: (event) => (event.preventDefault(), handIn(false)) },
    h("h1", state.game.chosen[0]),
    h("p.soft", "Write what you think the others will write."),
    SPACES.map((space) => field(space, repeats.find(([later]) => later === space)?.[1])),
    repeats.length
      ? button("Hand in with the repeat", () => handIn(true), "plain")
      : h("button.button", { type: "submit" }, "Hand in"));
}

function field(space, repeated) {
  const last = space === SPACES.length - 1;
  const oninput = ({ target }) => {
    draft.answers[space] = target.value;
    kept(`draft ${ui.seatName}`, draft);
    clearTimeout(saving);
    saving = setTimeout(save, PAUSE_MS);
    redraw();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || last || event.isComposing) return;
    event.preventDefault();
    document.getElementById(`answer-${space + 1}`).focus();
  };
  const clash = repeated !== undefined;
  return h("div.field", { class: `space-${space}` },
    h("label", { for: `answer-${space}` }, adjectiveOf(space)),
    h("input", { id: `answer-${space}`, value: draft.answers[space], maxlength: LONGEST, dir: "auto",
      autocomplete: "off", enterkeyhint: last ? "done" : "next", "aria-invalid": clash,
      "aria-describedby": clash && `clash-${space}` || null, oninput, onkeydown }),
    clash && h("p.clash", { id: `clash-${space}`, role: "alert" },
      "That is the same as your “", said(draft.answers[repeated]), "”. A repeat scores nothing."));
}

function save() {
  draft.sentAt = state.clock;
  if (ui.online && state.game?.stage === "write") request("draft", { answers: [...draft.answers] }, state.step);
  else draft.sentAt = null;
}

function handIn(anyway) {
  clearTimeout(saving);
  if (state.you.card.status === "draft") play("hand_in", { answers: [...draft.answers], anyway });
}

function handedIn({ answers, status }) {
  const waiting = state.awaited.length;
  return h("div.answer-card", { key: "in" },
    h("h1", status === "in" ? "Your card is in" : "Checking your card"),
    h("p.soft", { role: "status" }, status === "in" ? `Waiting for ${waiting} more ` : "Looking for repeats ", dots()),
    SPACES.map((space) => h("div.field", { class: `space-${space}` },
      h("span.label", adjectiveOf(space)), h("p.written", answers[space] ? said(answers[space]) : "—"))),
    loading(),
    button("Change my answers", () => play("take_back"), "plain"));
}
