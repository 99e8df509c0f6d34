// The reveal: one adjective's answers, group by group.

import { h } from "../lib/dom.js";
import { avatar, count, listed, said } from "../lib/parts.js";
import { seated, state } from "../lib/store.js";
import { modelRulings } from "./ballot.js";

const TABLE = 8; // more players than this are a class, whose screen shows counts and not names
const MOST_CARDS = 8;
const MOST_SMALL = 8;
const MOST_RULINGS = 2;
const WHY = { repeat: "a repeat, so it is void", blank: "no answer", hidden: "hidden by the host" };

export const isClass = () => state.game.seats.length > TABLE;

/** `mine` is the seat to point out. `fromAfar` keeps a class's screen to what the back row can read. */
export function column(space, { mine = null, fromAfar = false } = {}) {
  const { groups, rest = [], coming } = state.game.columns[space] ?? { groups: [], coming: true };
  const [brief, own] = [fromAfar && isClass(), ({ seats }) => seats.includes(mine)];
  const isCard = (group, at) =>
    !isClass() || group.style || own(group) || (group.seats.length > 1 && !(brief && at >= MOST_CARDS));
  const [cards, small] = [groups.filter(isCard), groups.filter((group, at) => !isCard(group, at))];
  if (isClass()) cards.sort((a, b) => own(b) - own(a));
  const listedSmall = brief ? small.slice(0, MOST_SMALL) : small;
  return h("div.column", { class: [`space-${space}`, brief && "brief"] },
    h("ul.groups", cards.map((group) => groupCard(group, own(group), brief)),
      coming && !small.length && h("li.group.coming", { key: groups.length, "aria-hidden": true }, "?")),
    small.length > 0 && h("ul.lone", { "aria-label": "Other answers" },
      listedSmall.map(({ answers, points }) => h("li", said(answers[0]), points > 0 && h("b", `+${points}`))),
      listedSmall.length < small.length && h("li.more", `and ${small.length - listedSmall.length} more on your phones`)),
    leftOut(rest.filter(({ seat }) => !seated(seat).removed), mine),
    modelRulings(space, fromAfar ? MOST_RULINGS : Infinity));
}

function groupCard({ seats, answers, points, style, reason }, own, brief) {
  const kind = style ? "style" : seats.length > 1 ? "match" : "alone";
  const counted = isClass() && seats.length > (brief ? 1 : 3);
  return h("li.group", { key: seats.join(), class: [kind, own && "mine"] },
    points > 0 && h("span.points", { key: points }, `+${points}`),
    h("b.answer", said(answers[0])),
    answers.length > 1 && h("p.also", "also ", said(brief ? answers[1] : listed(answers.slice(1), 3))),
    !(counted && brief) && h("p.who", counted
      ? [count(seats.length, "player"), own && ", you too"]
      : seats.map(seated).map((player) => h("span", avatar(player), said(player.name)))),
    style ? h("p.reason", "★ Style point") : reason && !brief && h("p.reason", reason));
}

function leftOut(rest, mine) {
  const told = rest.filter(({ seat }) => !isClass() || seat === mine);
  const others = rest.length - told.length;
  return rest.length > 0 && h("ul.left-out",
    told.map(({ seat, answer, why }) =>
      h("li", said(seated(seat).name), ": ", answer && [h("s", said(answer)), " · "], WHY[why])),
    others > 0 && h("li", `${count(others, "answer")} blank, void or hidden`));
}

/** The answers that may have the style point that is due. */
export function styleCandidates() {
  const { groups, style_candidates: seats } = state.game.columns[state.game.owed];
  return groups.filter((group) => seats.includes(group.seats[0]));
}
