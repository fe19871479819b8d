// Celebrating a win, and dealing a new game with a flourish.

import { game, table } from "./game.js";
import { byId, counted } from "./table-words.js";
import { wantsMotion } from "./table.js";
import { say } from "./words.js";

let flights = [], due = null;

// The cards leave the foundations in turn, circle the table once, and return.
function circle(cards) {
  const { clientWidth: width, clientHeight: height } = table.element;
  return cards.map(({ element, x, y }, n) => {
    const middle = [(width - element.offsetWidth) / 2, (height - element.offsetHeight) / 2];
    const ring = Array.from({ length: 25 }, (_, step) => {
      const angle = (step / 24) * 2 * Math.PI;
      const at = [middle[0] * (1 + 0.85 * Math.sin(angle)), middle[1] * (1 - 0.8 * Math.cos(angle))];
      return { translate: `${at[0]}px ${at[1]}px`, rotate: `${angle}rad`, offset: 0.1 + step / 30 };
    });
    const home = { translate: `${x}px ${y}px` };
    return element.animate([{ ...home, rotate: "0turn" }, ...ring, { ...home, rotate: "1turn" }], { duration: 3600, delay: 300 + (n * 2880) / cards.length });
  });
}

const fallIn = (cards) =>
  cards.map(({ element, y }) => element.animate({ opacity: [0, 1], transform: ["translateY(-14px)", "none"] }, { duration: 200, delay: y / 2, fill: "backwards" }));

game.onView((view, { before, isNew }) => {
  for (const flight of flights) flight.cancel();
  byId("won").hidden = true;
  due = isNew ? fallIn : view.won && !before.won ? circle : null;
});

game.addEventListener("settled", () => {
  const { won, at, title } = game.view;
  const piles = [...table.piles.keys()].map((id) => table.cardsAt(id));
  const topFirst = piles.flatMap((cards) => cards.map((card, n) => ({ card, n }))).sort((one, other) => other.n - one.n);
  if (due && wantsMotion()) flights = due(topFirst.map(({ card }) => card));
  due = null;
  if (!won) return;
  byId("won").hidden = false;
  byId("won-words").textContent = `${title}, in ${counted(at, "move")}.`;
  say("The game is won!");
});
