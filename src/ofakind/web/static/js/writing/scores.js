// The standings, after a round and at the end.

import { h } from "../lib/dom.js";
import { avatar, confetti, count, listed, said } from "../lib/parts.js";
import { seated, state } from "../lib/store.js";

export function standings() {
  const { scores, gained = [] } = state.game;
  const rows = scores
    .map((score, seat) => ({ seat, player: seated(seat), gain: gained[seat] ?? 0, total: score + (gained[seat] ?? 0) }))
    .filter(({ player }) => !player.removed)
    .sort((a, b) => b.total - a.total);
  return rows.map((row) => ({ ...row, place: 1 + rows.findIndex(({ total }) => total === row.total) }));
}

/** The leaders, and `mine` wherever that seat stands. */
export function scoreboard({ most = Infinity, mine = null } = {}) {
  const rows = standings();
  if (state.game.challenge) return teamScore(rows[0]);
  const shown = rows.filter(({ seat }, at) => at < most || seat === mine);
  const best = Math.max(rows[0]?.total ?? 0, 1);
  return h("div.scoreboard",
    h("ol", shown.map(({ seat, player, gain, total, place }) =>
      h("li", { key: seat, class: seat === mine && "mine" },
        h("span.place", place), avatar(player), h("bdi.name", player.name),
        h("span.track", h("i", { class: `colour-${player.id % 8}`, "--from": (total - gain) / best, "--to": total / best })),
        h("span.gain", gain > 0 && `+${gain}`), h("b.total", total)))),
    shown.length < rows.length && h("p.soft", `and ${rows.length - shown.length} more`));
}

function teamScore({ total = 0, gain = 0 } = {}) {
  return h("div.team", h("b", total), h("p", total === 1 ? "point together" : "points together"),
    gain > 0 && h("p.gain", `+${gain} this round`));
}

export function finale() {
  const { challenge, rating } = state.game;
  const winners = standings().filter(({ place }) => place === 1);
  const names = said(listed(winners.map(({ player }) => player.name)));
  return h("div.finale", confetti(),
    h("div.crowned", winners.slice(0, 6).map(({ player }) => avatar(player))),
    h("h1", challenge ? rating ?? "Well played!" : [names, winners.length > 1 ? " share the win!" : " wins!"]),
    !challenge && h("p.soft", `with ${count(winners[0]?.total ?? 0, "point")}`));
}
