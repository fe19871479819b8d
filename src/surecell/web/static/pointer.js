// Dragging and tapping, with a mouse, a pen or fingers.

import { game, table } from "./game.js";
import { held, inTurn, letGo, liftable, showHeld, tap, targetsOf } from "./hand.js";

const SLIP = 7; // The pixels that a tap may move.
const IN_HAND = 500; // Over every other card.

const presses = new Map(); // By pointer: the second thumb may come down before the first is up.

function overlap(card, [x, y], { left, top, width, height }) {
  const { offsetWidth, offsetHeight } = card.element;
  const shared = (start, size, from, length) => Math.max(0, Math.min(start + size, from + length) - Math.max(start, from));
  return shared(card.x + x, offsetWidth, left, width) * shared(card.y + y, offsetHeight, top, height) / (offsetWidth * offsetHeight);
}

// The place that the first card covers most. One that takes it need only be touched.
function landing({ lifted, cards, shift }) {
  const welcome = targetsOf(lifted);
  const shares = [...table.piles].map(([id, { reach }]) => {
    const share = overlap(cards[0], shift, reach);
    return { id, share: share + (share > 0.15 && welcome.includes(id) ? 0.5 : 0) };
  });
  const best = shares.reduce((most, each) => (each.share > most.share ? each : most));
  return best.share > 0 && best.id !== lifted.id ? best.id : null;
}

// The card that was pressed, and those on it by now. If it has gone, its pile's last card stands in.
function spotOf({ id, row }) {
  const { length } = table.cardsAt(id);
  return { id, count: Math.max(length - row, Math.min(length, 1)) };
}

function putBack(cards) {
  for (const { element } of cards) element.classList.remove("dragged");
  showHeld(held);
  table.arrange();
}

function ended({ pointerId }) {
  const press = presses.get(pointerId);
  presses.delete(pointerId);
  return press;
}

table.element.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !game.view) return;
  game.dispatchEvent(new Event("touched"));
  game.settle();
  const { clientX: x, clientY: y } = event;
  presses.set(event.pointerId, { spot: table.spotAt(event), x, y, scrolled: table.element.scrollTop });
});

addEventListener("pointermove", (event) => {
  const press = presses.get(event.pointerId);
  if (!press?.spot || !event.isPrimary) return;
  press.shift = [event.clientX - press.x, event.clientY - press.y + table.element.scrollTop - press.scrolled];
  if (!press.cards) {
    press.lifted = liftable(spotOf(press.spot));
    if (!press.lifted || Math.hypot(...press.shift) < SLIP) return;
    press.cards = table.cardsAt(press.lifted.id, press.lifted.count);
    showHeld(press.lifted);
    table.element.setPointerCapture(event.pointerId);
    press.cards.forEach((card, n) => {
      card.flies = true; // So it stays over the others on its way back.
      card.element.style.zIndex = IN_HAND + n;
      card.element.classList.add("dragged");
    });
  }
  for (const { element, x, y } of press.cards) element.style.translate = `${x + press.shift[0]}px ${y + press.shift[1]}px`;
});

addEventListener("pointerup", async (event) => {
  const press = ended(event);
  if (!press) return;
  if (!press.cards) return inTurn(() => (press.spot ? tap(spotOf(press.spot)) : letGo()));
  const to = landing(press), from = press.lifted.id;
  // The cards stay where they were dropped until the move is answered. An earlier one may have taken them.
  await inTurn(() => {
    const cards = table.cardsAt(from), row = cards.indexOf(press.cards[0]);
    return to && row >= 0 ? { from, count: cards.length - row, to } : letGo();
  });
  putBack(press.cards);
});

addEventListener("pointercancel", (event) => {
  const cards = ended(event)?.cards;
  if (cards) putBack(cards);
});

game.onView((view, { isNew }) => isNew && presses.clear());
