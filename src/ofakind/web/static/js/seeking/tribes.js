// The tribes' names, and the three information cards.

import { h } from "../lib/dom.js";
import { dialog } from "../lib/parts.js";
import { redraw } from "../lib/store.js";

let facts, asked;

/** The facts about the tribes, or undefined while they are on their way. */
function known() {
  asked ??= fetch("api/tribes").then((reply) => reply.json()).then(
    (json) => ((facts = json), redraw()),
    () => (asked = null));
  return facts;
}

export const tribe = (card) => known()?.tribes[card - 1] ?? { name: "", camp: "centre" };

export function tribesDialog() {
  return dialog("tribes", "The tribes of Israel", () => {
    if (!known()) return null;
    const { tribes, births } = facts;
    const census = (key) => tribes.filter((each) => each[key]).map((each) => [each.name, each[key].toLocaleString("en")]);
    const son = ({ name, father, mother }) => [father === "Jacob" ? name : `${name}, son of ${father}`, mother];
    return h("div.facts", { tabindex: 0, role: "group", "aria-label": "Information cards" },
      table("The cards, in marching order", ["Tribe", "Camp"], tribes.map((t) => [`${t.number} ${t.name}`, t.camp])),
      table("The sons, in birth order", ["Son", "Mother"], births.map(son)),
      table("The census of Numbers 1", ["Tribe", "Men"], census("first_census")),
      table("The census of Numbers 26", ["Tribe", "Men"], census("second_census")));
  });
}

function table(caption, headings, rows) {
  return h("table", h("caption", caption), h("thead", h("tr", headings.map((text) => h("th", text)))),
    h("tbody", rows.map((cells) => h("tr", cells.map((text) => h("td", text))))));
}
