// How to play, in a few lines.

import { h } from "./dom.js";
import { isWriting } from "./store.js";

const WRITING = [
  "Each round has a category and three adjectives, such as Zoo Animals and Tallest.",
  "Write an answer for each. Aim for what the others will write, and do not repeat yourself.",
  "A match scores as many points as there are players in it. With no match, the best answer gets a point for style.",
];
const SEEKING = [
  "Each of the 13 tribes has three cards. Hands are sorted from low to high.",
  "On your turn, turn over a card in the matrix, or the lowest or highest card of any hand. Go on while they match.",
  "Three alike are a set. Win with three sets, or with the one set of Levi, number 7.",
];

export const howToPlay = () => h("ol.how", (isWriting() ? WRITING : SEEKING).map((line) => h("li", line)));
