// Playing by keyboard or screen reader. The table is one stop of the Tab key, and each pile is a button.

import { game, table } from "./game.js";
import { faceUpCount, held, hold, kindOf, play, tap, targetsOf } from "./hand.js";
import { byId } from "./table-words.js";
import { say } from "./words.js";

let cursor = null; // {id, count}

const idsOf = (kind) => [...table.piles.keys()].filter((id) => kindOf(id) === kind);

function point(id, count = 1) {
  cursor = { id, count };
  for (const [each, { element }] of table.piles) element.tabIndex = each === id ? 0 : -1;
  table.highlight("cursor", [[id, count, 1]]);
}

function focus(id, count) {
  point(id, count);
  table.piles.get(id).element.focus({ preventScroll: true });
  table.reveal(id);
}

function along(step) {
  const ids = [...table.piles.keys()];
  focus(ids.at((ids.indexOf(cursor.id) + step) % ids.length));
}

// Within a column, this takes in more cards or fewer. Past its end it goes to the nearest pile that way.
function upOrDown(step) {
  const count = cursor.count - step, from = table.piles.get(cursor.id).reach;
  if (!held && kindOf(cursor.id) === "column" && count >= 1 && count <= faceUpCount(cursor.id)) {
    point(cursor.id, count);
    return say(table.cardsAt(cursor.id, count)[0].name + (count > 1 ? ` and ${count - 1} more` : ""));
  }
  const distance = ([, { reach }]) => Math.abs(reach.left - from.left) + Math.abs(reach.top - from.top);
  const beyond = [...table.piles].filter(([, { reach }]) => (reach.top - from.top) * step > 0);
  const [nearest] = beyond.sort((one, other) => distance(one) - distance(other));
  if (nearest) focus(nearest[0]);
}

function tapColumn(number) {
  const id = idsOf("column")[number - 1];
  if (!id) return;
  focus(id);
  tap(cursor);
}

// To the first place of a kind that takes the cards; or else to any, to hear why not.
function sendTo(kind) {
  const cards = held ?? cursor, ids = idsOf(kind);
  const to = targetsOf(cards).find((id) => ids.includes(id)) ?? ids.find((id) => id !== cards.id);
  if (to) play(cards.id, cards.count, to);
}

const ON_THE_TABLE = {
  ArrowLeft: () => along(-1),
  ArrowRight: () => along(1),
  ArrowUp: () => upOrDown(-1),
  ArrowDown: () => upOrDown(1),
};
const ANYWHERE = {
  ...Object.fromEntries([..."1234567890"].map((digit, n) => [digit, () => tapColumn(n + 1)])),
  c: () => sendTo("cell"),
  f: () => sendTo("home"),
  d: () => table.piles.has("stock") && play("stock"),
  u: () => byId("undo").click(),
  r: () => byId("redo").click(),
  h: () => byId("hint").click(),
  escape() {
    hold(null);
    say("");
  },
};

function actionFor({ key, target, altKey, ctrlKey, metaKey, shiftKey }) {
  const name = key.toLowerCase();
  if (altKey || document.querySelector("dialog[open]") || target.matches("select")) return null;
  if (ctrlKey || metaKey) return { z: shiftKey ? ANYWHERE.r : ANYWHERE.u, y: ANYWHERE.r }[name];
  if (key in ON_THE_TABLE && target === document.body) return () => focus(cursor.id);
  return (table.element.contains(target) && ON_THE_TABLE[key]) || ANYWHERE[name];
}

document.addEventListener("keydown", (event) => {
  const action = cursor && actionFor(event);
  if (!action) return;
  event.preventDefault();
  game.dispatchEvent(new Event("touched"));
  game.settle();
  action();
});

// Enter, Space and screen readers click a pile with no pointer. pointer.js has the other clicks.
table.element.addEventListener("click", (event) => {
  const spot = event.detail === 0 && table.locate(event.target);
  if (!spot) return;
  game.dispatchEvent(new Event("touched"));
  game.settle();
  if (spot.id !== cursor.id) point(spot.id);
  tap(cursor);
});

table.element.addEventListener("focusin", (event) => {
  const spot = table.locate(event.target);
  if (spot && spot.id !== cursor.id) point(spot.id);
});

game.addEventListener("settled", () => point(table.piles.has(cursor?.id) ? cursor.id : idsOf("column")[0]));
