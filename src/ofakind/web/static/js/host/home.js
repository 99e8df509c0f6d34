// All the rooms, the sheets, and the data.

import { h } from "../lib/dom.js";
import { button, count, logo, notices, spaced } from "../lib/parts.js";
import { change, TITLES, ui } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { download, get, post } from "./api.js";

const trying = (work) => (event) => work(event).catch(({ message }) => toast(message));

export const refreshHome = async () => change({ house: await get("house") });

export function homePage() {
  return [h("header", logo("ofakind")),
    h("main.desk", { tabindex: -1 }, h("h1", "Your table"), ui.house && h("div.panels", rooms(), sheets(), data())),
    notices()];
}

function rooms() {
  const open = trying(async () => (location.hash = `room=${(await post("rooms")).code}`));
  return h("section.panel", h("h2", "Rooms"),
    h("ul.links", ui.house.rooms.map(({ code, game, players, playing }) =>
      h("li", h("a", { href: `#room=${code}` }, h("b", spaced(code)),
        h("small", `${TITLES[game]} · ${count(players, "player")}${playing ? " · playing" : ""}`))))),
    button("Open a new room", open));
}

function sheets() {
  return h("section.panel", h("h2", "Settle a sheet"),
    h("p.soft", "Score answers that were collected on paper or in a form."),
    h("label.drop", h("b", ui.uploading ? "Sending…" : "Drop a file here, or choose one"), h("small", "CSV, TSV, Excel or JSON lines"),
      h("input", { type: "file", onchange: ({ target }) => upload(target.files) })),
    h("ul.links", ui.house.sheets.map(({ number, name }) => h("li", h("a", { href: `#sheet=${number}` }, h("b", name))))));
}

export const upload = trying(async ([file]) => {
  if (!file) return;
  const most = (await get("house")).upload_bytes;
  if (file.size > most) throw new Error(`${file.name} is larger than the limit of ${most / 2 ** 20} MB.`);
  change({ uploading: true });
  const { number } = await post(`sheets?name=${encodeURIComponent(file.name)}`, file).finally(() => change({ uploading: false }));
  location.hash = `sheet=${number}`;
});

function data() {
  const save = (query) => trying(() => download("ofakind-games.zip", `export${query}`));
  return h("section.panel", h("h2", "Data"),
    h("p.soft", "Every game is stored as it is played, in ", h("code", ui.house.folder), "."),
    h("p.soft", "A download has each game that has ended as a saved game and a sheet, with tables of all answers, actions and rulings."),
    button("Download", save("")), button("Download without names", save("?anonymous"), "plain"));
}
