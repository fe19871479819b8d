// The cards that the player has picked up. Which moves are legal is Python's to say.

import { game, table } from "./game.js";
import { FACE_DOWN } from "./table-faces.js";
import { byId } from "./table-words.js";
import { wantsMotion } from "./table.js";
import { say } from "./words.js";

/** {id, count}, or null. */
export let held = null;

export const faceUpCount = (id) => table.cardsAt(id).filter((card) => card.name !== FACE_DOWN).length;
export const kindOf = (id) => table.piles.get(id).place.kind;
export const targetsOf = ({ id, count }) => game.view.legal.filter((move) => move.from === id && move.count === count).map((move) => move.to);

/** The cards that a touch on these would lift, or null if none. */
export function liftable({ id, count }) {
  const cards = kindOf(id) === "column" ? Math.max(count, 1) : 1;
  return cards <= faceUpCount(id) ? { id, count: cards } : null;
}

export function hold(cards) {
  held = cards;
  table.highlight("held", cards ? [[cards.id, cards.count]] : []);
  table.highlight("welcome", cards ? targetsOf(cards).map((id) => [id, 1]) : []);
}

/** Highlights a move, given as in `view.legal`, or else none. */
export function pointOut(move, className = "highlighted") {
  for (const each of ["highlighted", "blamed"]) table.highlight(each, []);
  if (move) table.highlight(className, [[move.from, move.count || 1]]);
  table.highlight("aim", move && move.to !== move.from ? [[move.to, 1]] : []);
  if (move) table.reveal(move.from);
}

/** Without `to`, Python picks the place; without `count`, how many cards. */
export async function play(from, count, to) {
  hold(null);
  const autoplay = byId("autoplay").checked;
  const isPlayed = await game.change(({ place }) => ({ do: "play", place, from, count, to, autoplay }), { by: "move" });
  if (isPlayed || !wantsMotion() || !table.piles.has(from)) return;
  for (const { element } of table.cardsAt(from, count ?? 1)) {
    element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 260);
  }
}

/** A tap, or its like on the keyboard: picks cards up, or puts down those that are held. */
export function tap(spot) {
  const cards = liftable(spot);
  if (kindOf(spot.id) === "stock") return play(spot.id);
  if (held && held.id !== spot.id) return play(held.id, held.count === 1 ? null : held.count, spot.id);
  if (held && held.count === cards?.count) return play(held.id, held.count);
  hold(cards);
  if (!cards) return say(spot.count ? "That card is face down" : "");
  const [first, ...others] = table.cardsAt(cards.id, cards.count);
  say(`${first.name}${others.length ? ` and ${others.length} more` : ""}: where to?`);
}

game.onView(() => {
  hold(null);
  pointOut(null);
});

// On a table that scrolls, a finger on any other card scrolls it.
game.addEventListener("settled", () => {
  const tops = [...table.piles.keys()].map((id) => [id, 1]);
  table.highlight("free", [...tops, ...game.view.legal.map((move) => [move.from, move.count])]);
});
