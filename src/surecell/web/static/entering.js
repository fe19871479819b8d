// The dialog for entering a position by tapping: pick a pile, then its cards. Python says what they make.

import { ask } from "./asking.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { RANKS, SUITS } from "./table-faces.js";
import { added, byId, write } from "./table-words.js";
import { Table } from "./table.js";
import { tell } from "./words.js";

const table = new Table(byId("enter-table"), { playable: true }), picked = byId("enter-game"), deck = new Map();
let draft = { game: null, cards: [] }, reply = null, pile = null, queue = Promise.resolve();

const openPiles = () => reply.layout.places.filter((place) => place.kind !== "home");

function pick(id) {
  pile = id;
  table.highlight("held", [[id, 1]]);
  table.highlight("aim", [[id, 0]]);
  table.reveal(id);
  for (const [each, { element }] of table.piles) element.setAttribute("aria-pressed", each === id);
  const { name, kind } = table.piles.get(id).place;
  tell(byId("enter-words"), `${name}${kind === "stock" ? ", next card first" : ""}. ${reply.words[0].toUpperCase()}${reply.words.slice(1)}`);
}

function pickNext() {
  const ids = openPiles().map((place) => place.id);
  pick(ids[(ids.indexOf(pile) + 1) % ids.length]);
}

// Taps may come faster than replies, so each waits its turn. A draft that is refused is not kept.
function inTurn(action) {
  queue = queue.then(action).catch((error) => tell(byId("enter-words"), error.message, { bad: true }));
}

async function redraft(cards, name = draft.game) {
  reply = await ask({ do: "enter", game: name, cards });
  if (name !== draft.game) {
    table.setUp(reply.layout);
    pile = reply.layout.places.find((place) => place.kind === "column").id;
  }
  draft = { game: name, cards };
  table.show(reply.piles);
  for (const [card, button] of deck) button.setAttribute("aria-disabled", !reply.left.includes(card));
  byId("enter-hiding").hidden = !reply.may_hide;
  byId("enter-go").disabled = !reply.view;
  pick(pile);
}

async function place(card, isDown) {
  await redraft([...draft.cards, [pile, card, isDown]]);
  if (table.piles.get(pile).place.kind === "cell") pickNext();
}

// The last card of the pile that is picked, or if that has none, the last that was entered.
function takeBack() {
  const ofPile = draft.cards.findLastIndex(([id]) => id === pile), last = ofPile < 0 ? draft.cards.length - 1 : ofPile;
  pile = draft.cards[last]?.[0] ?? pile;
  return redraft(draft.cards.filter((_, n) => n !== last));
}

// The cards are kept for another game if it has places for them.
function changeGame() {
  const name = picked.value;
  inTurn(() => redraft(draft.cards, name).catch(() => redraft([], name)));
}

export function openEntering(name) {
  picked.value = name;
  openDialog("entering");
  changeGame();
}

for (const card of [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit))) {
  const button = added(byId("deck"), "button");
  write(button, card);
  button.value = card;
  button.tabIndex = deck.size ? -1 : 0;
  button.addEventListener("click", () => {
    const isDown = byId("enter-down").checked;
    inTurn(() => place(card, isDown));
  });
  deck.set(card, button);
}

byId("deck").addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key];
  const buttons = [...deck.values()], next = step && buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
  if (!next) return;
  event.preventDefault();
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
});

table.element.addEventListener("click", (event) => {
  const spot = table.locate(event.target);
  if (spot) inTurn(() => pick(spot.id));
});
picked.addEventListener("change", changeGame);
byId("enter-next").addEventListener("click", () => inTurn(pickNext));
byId("enter-back").addEventListener("click", () => inTurn(takeBack));
byId("enter-clear").addEventListener("click", () => inTurn(() => redraft([])));
byId("enter-go").addEventListener("click", () => inTurn(async () => reply.view && (await game.open(reply.view.place)) && closeDialogs()));
