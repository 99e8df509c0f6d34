// A few notes for what happens on the big screen, made on the spot.

import { kept, state } from "../lib/store.js";

const TUNES = { join: [523, 784], card: [440], match: [523, 659, 784], ask: [392, 523], win: [523, 659, 784, 1047, 784, 1047] };
const NOTE_SECONDS = 0.11;
let audio, last;

export const muted = () => kept("muted");

/** Plays what has changed since the last call. */
export function listen() {
  const { game, players } = state;
  const groups = game?.columns?.flatMap((column) => column.groups) ?? [];
  const faces = game?.matrix ? [game.matrix, game.hands].flat(2).filter(Boolean) : [];
  const now = players && {
    win: game?.stage === "over",
    match: groups.filter(({ points }) => points).length + (game?.stage === "set"),
    ask: game?.stage === "vote",
    card: groups.length + faces.length + (game?.chosen?.length ?? 0),
    join: players.length,
  };
  const tune = now && last && Object.keys(now).find((name) => now[name] > last[name]);
  last = now;
  if (tune && !muted() && navigator.userActivation?.hasBeenActive) TUNES[tune].forEach(note);
}

function note(frequency, at) {
  audio ??= new AudioContext();
  const start = audio.currentTime + at * NOTE_SECONDS;
  const [wave, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + 3 * NOTE_SECONDS);
}
