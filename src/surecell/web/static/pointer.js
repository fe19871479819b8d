// Dragging and tapping, with a mouse, a pen or a finger.

import { game, table } from "./game.js";
import { hold, liftable, play, tap, targetsOf } from "./hand.js";
import { say } from "./words.js";

const SLIP = 7; // The pixels that a tap may move.
const IN_HAND = 500; // Over every other card.

let press = null;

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

function letGo(cards = []) {
  for (const { element } of cards) element.classList.remove("dragged");
  table.arrange();
}

function abandon() {
  if (press?.cards) {
    hold(null);
    letGo(press.cards);
  }
  press = null;
}

table.element.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0 || !game.view) return;
  abandon();
  game.dispatchEvent(new Event("touched"));
  game.settle();
  const spot = table.locate(event.target);
  press = { spot, x: event.clientX, y: event.clientY, scrolled: table.element.scrollTop, id: event.pointerId };
});

addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.id || !press.spot) return;
  press.shift = [event.clientX - press.x, event.clientY - press.y + table.element.scrollTop - press.scrolled];
  if (!press.cards) {
    press.lifted = press.spot.count && liftable(press.spot);
    if (!press.lifted || Math.hypot(...press.shift) < SLIP) return;
    press.cards = table.cardsAt(press.lifted.id, press.lifted.count);
    hold(press.lifted);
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
  if (event.pointerId !== press?.id) return;
  const ended = press, { spot, cards, lifted } = ended;
  press = null;
  if (!cards && spot) return tap(spot);
  const to = cards && landing(ended);
  hold(null);
  if (!cards) say("");
  // The cards stay where they were dropped until the move is answered.
  if (to) await play(lifted.id, lifted.count, to);
  letGo(cards);
});

addEventListener("pointercancel", abandon);
game.onView(() => {
  abandon();
  for (const element of table.cloth.querySelectorAll(".dragged")) element.classList.remove("dragged");
});
