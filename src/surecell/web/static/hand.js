// The cards that the player has picked up. Which moves are legal is Python's to say.

import { askForBlank } from "./filling.js";
import { game, table } from "./game.js";
import { FACE_DOWN } from "./table-faces.js";
import { byId } from "./table-words.js";
import { wantsMotion } from "./table.js";
import { say } from "./words.js";

/** {id, count}, or null. */
export let held = null;
let pointedOut = null;

export const faceUpCount = (id) => table.cardsAt(id).filter((card) => card.name !== FACE_DOWN).length;
export const kindOf = (id) => table.piles.get(id).place.kind;
export const targetsOf = ({ id, count }) => game.view.legal.filter((move) => move.from === id && move.count === count).map((move) => move.to);

/** The cards that a touch on these would lift, or null if none. */
export function liftable({ id, count }) {
  const cards = kindOf(id) === "column" ? Math.max(count, 1) : 1;
  return cards <= faceUpCount(id) ? { id, count: cards } : null;
}

export function showHeld(cards) {
  table.highlight("held", cards ? [[cards.id, cards.count]] : []);
  table.highlight("welcome", cards ? targetsOf(cards).map((id) => [id, 1]) : []);
}

export function hold(cards) {
  held = cards;
  showHeld(cards);
}

/** Highlights a move, given as in `view.legal`, or else none. */
export function pointOut(move, className = "highlighted") {
  const source = move ? [[move.from, move.count || 1]] : [], target = move && move.to !== move.from ? [[move.to, 1]] : [];
  pointedOut = className === "highlighted" ? move : null;
  for (const each of ["highlighted", "blamed"]) table.highlight(each, each === className ? source : []);
  table.highlight("aim", target);
  table.reveal([...source, ...target]);
}

function shake({ from, count }) {
  for (const { element } of wantsMotion() && table.piles.has(from) ? table.cardsAt(from, count ?? 1) : []) {
    element.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 260);
  }
}

/**
 * Acts on a tap, a drop or a key, once all before it are answered and on the table. `action` may give a move,
 * {from, count, to}. Without `to`, Python picks the place; without `count`, how many cards.
 */
export function inTurn(action) {
  let move;
  const request = ({ place }) => {
    game.settle();
    if (!(move = action())) return null;
    hold(null);
    return { do: "play", place, autoplay: byId("autoplay").checked, ...move };
  };
  const onFault = (words) => {
    say(words, { bad: true });
    if (move) shake(move);
  };
  game.dispatchEvent(new Event("touched"));
  return game.change(request, { by: "move", onFault });
}

// A tap on a column's last card stands for as many as can go, or for as many as the hint said.
function countFor(to, isExact) {
  if (held.count > 1 || (isExact && targetsOf(held).includes(to))) return held.count;
  return pointedOut?.from === held.id && pointedOut.to === to ? pointedOut.count : null;
}

/** For `inTurn`: a tap picks cards up, or gives the move that puts down those that are held. */
export function tap(spot, { isExact = false } = {}) {
  const cards = liftable(spot);
  if (game.view.blank?.is_needed) return askForBlank();
  if (kindOf(spot.id) === "stock") return { from: spot.id };
  if (held && held.id !== spot.id) return { from: held.id, count: countFor(spot.id, isExact), to: spot.id };
  if (held && held.count === cards?.count) return { from: held.id, count: held.count };
  hold(cards);
  if (!cards) return say(spot.count ? "That card is face down" : "");
  const [first, ...others] = table.cardsAt(cards.id, cards.count);
  say(`${first.name}${others.length ? ` and ${others.length} more` : ""}: where to?`);
}

export function letGo() {
  hold(null);
  say("");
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
