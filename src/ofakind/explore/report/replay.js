// Steps through the replays. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const { tribes, levi, replays } = JSON.parse(byId("data").textContent);
const [gameChoice, viewerChoice, slider] = ["game", "viewer", "step"].map(byId);
const FACE_UP = "all";

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
const div = (className, ...children) => element("div", className, ...children);
const small = (text) => element("small", "", text);
const bold = (text) => element("b", "", text);

const replay = () => replays[gameChoice.selectedIndex];
const isSeeking = () => "layouts" in replay();
const seatName = (seat) => `${replay().bots[seat]} (seat ${seat})`;

// Three-by-Three

function drawCard(card, seat, position, out) {
  if (card === null) return div("card hole");
  const isOut = out.some((place) => place[0] === seat && place[1] === position);
  const inSight = isOut || [FACE_UP, String(seat)].includes(viewerChoice.value);
  if (!inSight) {
    const guesses = guessesAt(slider.valueAsNumber, seat, position);
    return guesses?.length ? drawGuess(guesses) : div("card back");
  }
  const classes = `card face${card === levi ? " levi" : ""}${isOut ? " out" : ""}`;
  return div(classes, bold(card), element("span", "", tribes[card]));
}

function drawScene([text, turn, onTurn, layout, out]) {
  const { hands, matrix, sets, pile } = replay().layouts[layout];
  const slots = matrix.flatMap((card, slot) => [
    ...(slot % 3 ? [] : [small(slot / 3 + 1)]),
    drawCard(card, null, slot, out),
  ]);
  const seats = hands.map((hand, seat) =>
    div(
      seat === onTurn ? "seat acting" : "seat",
      bold(`Seat ${seat} `),
      replay().bots[seat],
      div("hand", ...hand.map((card, position) => drawCard(card, seat, position, out))),
      small(sets[seat].map((card) => `★ ${tribes[card]}`).join(" ") || "no sets"),
    ),
  );
  return {
    caption: [small(`Turn ${turn} · ${pile} cards in the pile`), text],
    stage: div("table", div("matrix", ...["", "a", "b", "c"].map(small), ...slots), div("seats", ...seats)),
  };
}

// 3 of a Kind

function drawGroup({ kind, answers, points, reason }) {
  return div(
    `group ${kind}`,
    element("span", "points", points ? `+${points}` : ""),
    ...answers.map(([seat, answer]) => div("", bold(answer), " ", small(seatName(seat)))),
    small(reason),
  );
}

function drawShowing({ round, category, adjective, chooser, groups, close_calls, scores }) {
  const calls = close_calls.map((call) => element("p", "note", call));
  const board = scores.map((score, seat) => div("score", seatName(seat), bold(score)));
  return {
    caption: [small(`Round ${round} · chosen by ${seatName(chooser)}`), bold(adjective), ` ${category}`],
    stage: div("round", div("", ...groups.map(drawGroup), ...calls), div("", small("Scores"), ...board)),
  };
}

// Bots' notes, and calls to language models

const drawNote = ({ seat, text }) => div("call", bold(`Seat ${seat} notes: `), text);

function drawCall({ seat, model, messages, reply, invalid, fallback, seconds, ...used }) {
  const text = (lines) => element("pre", "", lines.join("\n"));
  const tokens = used.prompt_tokens === null ? "" : ` · ${used.prompt_tokens} + ${used.completion_tokens} tokens`;
  const trouble = invalid && `invalid: ${invalid}${fallback ? "; a stand-by move was played" : ""}`;
  const heading = [bold(`Seat ${seat}`), " ", small(`${model}${tokens} · ${seconds.toFixed(1)} s`)];
  const prompt = element("details", "", element("summary", "", "What it was asked"), ...messages.map(text));
  return div("call", ...heading, ...(trouble ? [" ", element("span", "tag", trouble)] : []), text(reply), prompt);
}

// Controls

function show(wanted) {
  const { steps, result } = replay();
  const last = Math.max(steps.length - 1, 0);
  const at = Math.min(Math.max(wanted, 0), last);
  const nothing = { caption: ["No round was finished."], stage: "" };
  slider.max = last;
  slider.value = at;
  const { caption, stage } = steps.length ? (isSeeking() ? drawScene : drawShowing)(steps[at]) : nothing;
  byId("caption").replaceChildren(...caption);
  byId("stage").replaceChildren(stage);
  byId("calls").replaceChildren(...replay().calls.filter((call) => call.steps.includes(at)).map(drawCall));
  byId("notes").replaceChildren(...replay().notes.filter((note) => note.steps.includes(at)).map(drawNote));
  byId("beliefs-key").hidden = !replay().analysis || viewerChoice.value === FACE_UP;
  showAnalysis(at);
  byId("result").textContent = at === last ? result : "";
  byId("back").setAttribute("aria-disabled", at === 0);
  byId("forward").setAttribute("aria-disabled", at === last);
}

const step = (by) => show(slider.valueAsNumber + by);

/** Go to where the next or the previous turn or round ends. */
function leap(by) {
  const parts = replay().steps.map((each) => (isSeeking() ? each[1] : each.round));
  let at = slider.valueAsNumber + by;
  while (at > 0 && at < parts.length && parts[at] === parts[at + 1]) at += by;
  show(at);
}

function openGame(index) {
  const viewer = Math.max(viewerChoice.selectedIndex, 0);
  gameChoice.selectedIndex = (index + replays.length) % replays.length;
  const seats = replay().bots.map((_, seat) => new Option(`as ${seatName(seat)} saw them`, seat));
  viewerChoice.replaceChildren(new Option("all face up", FACE_UP), ...seats);
  viewerChoice.selectedIndex = viewer;
  viewerChoice.parentElement.hidden = byId("viewer-key").hidden = !isSeeking();
  openAnalysis();
  show(0);
}

function nextViewer() {
  viewerChoice.selectedIndex = (viewerChoice.selectedIndex + 1) % viewerChoice.length;
  step(0);
}

function onKey(event) {
  const move = event.shiftKey ? leap : step;
  const action = {
    arrowright: () => move(1),
    arrowleft: () => move(-1),
    home: () => show(0),
    end: () => show(Infinity),
    n: () => openGame(gameChoice.selectedIndex + 1),
    p: () => openGame(gameChoice.selectedIndex - 1),
    v: nextViewer,
  }[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  const { top, bottom } = byId("player").getBoundingClientRect();
  const inView = bottom > 0 && top < innerHeight;
  if (!inView && ["Home", "End"].includes(event.key)) return; // these scroll the page
  event.preventDefault();
  action();
  if (!inView) byId("replays").scrollIntoView();
}

if (replays.length) {
  const title = ({ number, result }) => (number === null ? result : `${number}: ${result}`);
  gameChoice.append(...replays.map((each) => new Option(title(each))));
  gameChoice.onchange = () => openGame(gameChoice.selectedIndex);
  viewerChoice.onchange = slider.oninput = window.onresize = () => step(0);
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  for (const link of document.querySelectorAll("a[data-game]")) {
    link.onclick = () => openGame(replays.findIndex(({ number }) => number === Number(link.dataset.game)));
  }
  document.addEventListener("keydown", onKey);
  byId("player").hidden = false;
  openGame(0);
}
