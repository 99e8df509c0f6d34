// The host's page. What it shows is named after the # in its address.

import { h } from "../lib/dom.js";
import { connect, disconnect } from "../lib/link.js";
import { change, kept, mount, redraw, state, ui } from "../lib/store.js";
import { openSheet, sheetPage } from "../sheet/page.js";
import { homePage, refreshHome, upload } from "./home.js";
import { roomPage } from "./room.js";
import { listen } from "./sound.js";

const PAGES = { room: roomPage, home: homePage, sheet: sheetPage };
const SMALLEST = 0.4;

function page() {
  return PAGES[ui.page]?.() ?? [h("main", { tabindex: -1 }, h("div.waiting", h("h1", ui.refusal ?? "Connecting")))];
}

async function route() {
  const place = new URLSearchParams(location.hash.slice(1));
  ui.key = place.has("key") ? kept("host key", place.get("key")) : ui.key ?? kept("host key") ?? "";
  place.delete("key"); // this address is on a projector
  history.replaceState(null, "", `#${place}`.replace("home=", "home"));
  disconnect();
  change({ page: ["room", "sheet", "home"].find((name) => place.has(name)), dialog: null, remote: place.get("remote") });
  if (ui.page === "room") {
    const base = new URL(".", location.href).href;
    return connect({ room: kept("room", place.get("room")), host_key: ui.key, remote: Boolean(ui.remote), seen_at: base });
  }
  if (ui.page === "sheet") return openSheet(Number(place.get("sheet")));
  try {
    await refreshHome();
  } catch ({ message }) {
    return change({ page: null, refusal: `${message} Open the link that “ofakind serve” printed.` });
  }
  const codes = ui.house.rooms.map(({ code }) => code);
  if (!ui.page) location.replace(codes.length ? `#room=${codes.find((code) => code === kept("room")) ?? codes[0]}` : "#home");
}

/** A projector cannot be scrolled, so what is on the stage shrinks until it fits. */
function fit() {
  const content = document.querySelector(".fit");
  const tooBig = () => content.offsetHeight > content.parentElement.clientHeight;
  for (let scale = 1; content && scale >= SMALLEST; scale *= 0.94) {
    content.style.setProperty("--scale", scale);
    if (!tooBig()) break;
  }
}

/** A screen that was borrowed to check one round's answers must not show the next round's. */
function handBack() {
  if (ui.remote === "once" && state.room && !state.screening) location.replace(`#room=${state.room.code}`);
}

addEventListener("hashchange", route);
addEventListener("resize", redraw);
document.fonts.addEventListener("loadingdone", redraw);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => (event.preventDefault(), upload(event.dataTransfer.files)));
addEventListener("keydown", (event) => {
  const forward = [" ", "ArrowRight", "PageDown"].includes(event.key) && !event.repeat; // a clicker's too
  const busy = event.target.closest(event.key === " " ? "button, a, input, select, dialog" : "input, select, dialog");
  if (forward && !busy) document.getElementById("next")?.click();
});
mount(page, () => (fit(), listen(), handBack()));
route();
