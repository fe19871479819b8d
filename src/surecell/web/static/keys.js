// Playing by keyboard or screen reader. The table is one stop of the Tab key, and each pile is a button.

import { isDialogOpen } from "./dialogs.js";
import { game, table } from "./game.js";
import { faceUpCount, held, inTurn, kindOf, letGo, tap, targetsOf } from "./hand.js";
import { isForControl, takeKey } from "./table-keys.js";
import { byId } from "./table-words.js";
import { say } from "./words.js";

let cursor = null; // {id, count}

const isCursorShown = () => table.element.classList.contains("keyed");
const showCursor = (isShown) => table.element.classList.toggle("keyed", isShown);
const idsOf = (kind) => [...table.piles.keys()].filter((id) => kindOf(id) === kind);

function point(id, count = 1) {
  cursor = { id, count };
  for (const [each, { element }] of table.piles) element.tabIndex = each === id ? 0 : -1;
  table.highlight("cursor", [[id, count, 1]]);
}

function focus(id, count) {
  point(id, count);
  table.piles.get(id).element.focus({ preventScroll: true });
  showCursor(true);
  table.reveal([[id, 1]]);
}

// No key acts on a cursor that cannot be seen. It shows the cursor instead.
const atCursor = (action) => () => (isCursorShown() ? action() : focus(cursor.id));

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
  return tap(cursor);
}

// To the first place of a kind that takes the cards; or else to any, to hear why not.
function sendTo(kind) {
  if (!held && !isCursorShown()) {
    focus(cursor.id);
    return say("Choose a card first, with the arrow keys or its column's digit");
  }
  const cards = held ?? cursor, ids = idsOf(kind);
  const to = targetsOf(cards).find((id) => ids.includes(id)) ?? ids.find((id) => id !== cards.id);
  return to && { from: cards.id, count: cards.count, to };
}

const tapCursor = () => tap(cursor, { isExact: true });

// Each is done in its turn, and may give a move.
const ON_THE_TABLE = {
  ...Object.fromEntries([..."1234567890"].map((digit, n) => [digit, () => tapColumn(n + 1)])),
  arrowleft: atCursor(() => along(-1)),
  arrowright: atCursor(() => along(1)),
  arrowup: atCursor(() => upOrDown(-1)),
  arrowdown: atCursor(() => upOrDown(1)),
  c: () => sendTo("cell"),
  f: () => sendTo("home"),
  d: () => table.piles.has("stock") && { from: "stock" },
  escape: letGo,
};
const BUTTONS = { u: "undo", r: "redo", h: "hint" };

function actionFor(event) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event, name = key.toLowerCase();
  if (altKey || isDialogOpen() || (key.startsWith("Arrow") && isForControl(event, "select"))) return null;
  const button = ctrlKey || metaKey ? { z: shiftKey ? "redo" : "undo", y: "redo" }[name] : BUTTONS[name];
  if (button || ctrlKey || metaKey) return button && (() => byId(button).click());
  const action = ["Enter", " "].includes(key) && target === document.body ? atCursor(tapCursor) : ON_THE_TABLE[name];
  return action && (() => inTurn(action));
}

document.addEventListener("keydown", (event) => {
  const action = cursor && actionFor(event);
  if (!action) return;
  takeKey(event);
  game.dispatchEvent(new Event("touched"));
  action();
});

// Enter, Space and screen readers click a pile with no pointer. pointer.js has the other clicks.
table.element.addEventListener("click", ({ detail, target }) => {
  const id = detail === 0 && target.dataset.place;
  if (!id) return;
  // Arrow keys that still wait their turn will move the focus before this one's comes.
  const isAtCursor = target === document.activeElement && isCursorShown();
  inTurn(() => {
    if (!isAtCursor) focus(id);
    return tapCursor();
  });
});

table.element.addEventListener("focusin", ({ target }) => {
  const id = target.dataset.place;
  if (id && id !== cursor.id) point(id);
  showCursor(target.matches(":focus-visible"));
});
for (const kind of ["focusout", "pointerdown"]) table.element.addEventListener(kind, () => showCursor(false));

game.addEventListener("settled", () => point(table.piles.has(cursor?.id) ? cursor.id : idsOf("column")[0]));
