"use strict";
// Draws a game's analysis. The replay's script, which follows this one, calls it.

const SEAT_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#1c2430"];
const SEAT_DASHES = ["none", "8 3", "2 3", "10 3 2 3", "5 5", "1 5"];
const CURVE = { height: 150, left: 42, right: 10, top: 8, bottom: 22 };
const WORST_SHOWN = 5;

const percent = (share) => `${Math.round(100 * share)}%`;
const pointsLost = ({ loss }) => `${Math.round(100 * loss)} points`;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const seatStroke = (seat) => ({
  fill: "none",
  stroke: SEAT_COLOURS[seat],
  "stroke-width": 2,
  "stroke-dasharray": SEAT_DASHES[seat],
});

/** The viewer's likeliest tribes for a card, at a step. Null if they are not known. */
function guessesAt(at, seat, position) {
  const { analysis, bots, steps } = replay();
  const next = analysis ? analysis.moves.findIndex(({ step }) => step > at) : -1;
  if (next < 1 && !(next === 0 && at === 0)) return null;
  // A set's last card is shown before the cards move, and so with the beliefs of that time.
  const moved = steps[analysis.moves[next].step - 1][3] !== steps[at][3];
  const places = analysis.beliefs[next - moved][viewerChoice.value];
  return analysis.guesses[places[3 * (seat ?? bots.length) + position]];
}

function drawGuess(guesses) {
  const [tribe, chance] = guesses[0];
  const card = div("card back", div("guess", element("i", "", tribe), `${chance}%`));
  card.classList.toggle("sure", chance === 100);
  card.title = guesses.map(([tribe, chance]) => `${tribe} ${tribes[tribe]}: ${chance}%`).join("\n");
  return card;
}

function drawCurve({ moves, whole }, at, width) {
  const { bots, steps, winners } = replay();
  const { height, left, right, top, bottom } = CURVE;
  const last = whole ? steps.length - 1 : moves.at(-1).step;
  const x = (step) => left + ((width - left - right) * Math.min(step, last)) / last;
  const y = (chance) => top + (height - top - bottom) * (1 - chance);
  const label = (text, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, text);
  const grid = [0, 0.5, 1].flatMap((chance) => [
    shape("line", { class: "grid", x1: left, x2: x(last), y1: y(chance), y2: y(chance) }),
    label(percent(chance), left - 6, y(chance) + 4, "end"),
  ]);
  const every = 5 * Math.ceil(moves.at(-1).turn / (width / 14));
  const turns = moves
    .filter(({ turn }, index) => turn % every === 0 && moves[index - 1].turn !== turn)
    .filter(({ step }) => x(step) < width - 24)
    .map(({ turn, step }) => label(`turn ${turn}`, x(step), height - 4, "middle"));
  const lines = bots.map((_, seat) => {
    const own = moves.filter((move) => move.seat === seat).map((move) => [move.step, move.win_probability]);
    if (whole && winners.length) own.push([last, Number(winners.includes(seat))]);
    return shape("polyline", { ...seatStroke(seat), points: own.map(([step, chance]) => `${x(step)},${y(chance)}`).join(" ") });
  });
  const marks = moves
    .filter((move) => move.mistake)
    .map(({ step, seat, win_probability }) => shape("circle", { cx: x(step), cy: y(win_probability), r: 4, fill: SEAT_COLOURS[seat] }));
  const cursor = shape("line", { class: "cursor", x1: x(at), x2: x(at), y1: top, y2: y(0) });
  const description = "Each seat's chance of winning at its decisions";
  const curve = shape("svg", { width, height, role: "img", "aria-label": description }, ...grid, ...turns, cursor, ...lines, ...marks);
  curve.onclick = ({ clientX }) => {
    const along = clientX - curve.getBoundingClientRect().left - left;
    show(Math.round((last * along) / (width - left - right)));
  };
  return curve;
}

function drawLegend() {
  const swatch = (seat) => shape("svg", { width: 28, height: 8 }, shape("path", { ...seatStroke(seat), d: "M0 4H24" }));
  const seats = replay().bots.map((_, seat) => element("span", "", swatch(seat), seatName(seat)));
  return div("legend", ...seats, element("span", "", "● a mistake"));
}

function drawVerdict(move) {
  if (!move) return "Each seat's chance of winning, by what it could know when it had to decide.";
  const chance = `Seat ${move.seat} had a ${percent(move.win_probability)} chance of winning.`;
  return move.mistake ? `${chance} This move lost ${pointsLost(move)}. Better: ${move.best}.` : chance;
}

function drawMistake(move) {
  const text = `Turn ${move.turn}, ${seatName(move.seat)}: ${move.action} lost ${pointsLost(move)}. Better: ${move.best}.`;
  const button = element("button", "link", text);
  button.onclick = () => show(move.step);
  return element("li", "", button);
}

/** What stays the same through a game. */
function openAnalysis() {
  const { analysis, number } = replay();
  const moves = analysis?.moves ?? [];
  const worst = moves.filter((move) => move.mistake).sort((a, b) => b.loss - a.loss);
  byId("analysis").hidden = !moves.length;
  byId("unanalysed").hidden = !isSeeking() || Boolean(analysis) || number === null;
  byId("unanalysed-game").textContent = number;
  byId("legend").replaceChildren(drawLegend());
  byId("mistakes").replaceChildren(...worst.slice(0, WORST_SHOWN).map(drawMistake));
  const part = analysis?.whole ? "" : ` in the first ${moves.length} decisions`;
  byId("mistakes-title").textContent = `${worst.length ? "The worst mistakes" : "No clear mistakes"}${part}`;
}

function showAnalysis(at) {
  const { analysis } = replay();
  if (!analysis?.moves.length) return;
  byId("verdict").textContent = drawVerdict(analysis.moves.find(({ step }) => step === at));
  byId("curve").replaceChildren(drawCurve(analysis, at, byId("curve").clientWidth));
}
