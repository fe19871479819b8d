// The dialog for entering a position by tapping: pick a pile, then its cards. Python says what they make.

import { ask } from "./asking.js";
import { Deck } from "./deck.js";
import { closeDialogs, games, openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { store, stored } from "./storage.js";
import { BLANK } from "./table-faces.js";
import { fans } from "./table-layout.js";
import { byId } from "./table-words.js";
import { Table } from "./table.js";
import { tell } from "./words.js";

const DRAFT = "draft-1", MOST_UNDONE = 30;

const table = new Table(byId("enter-table"), { playable: true }), picked = byId("enter-game");
const deck = new Deck(byId("deck"), (card) => onCard(card));
// Each of `cards` is [pile, card, face down]. `earlier` has the lists that Undo goes back to.
let draft = stored(DRAFT) ?? { game: null, cards: [], earlier: [], pass: 1 };
let reply = null, pile = null, chosen = null; // `chosen` is the entry that the next card replaces.
let queue = Promise.resolve();

const placeOf = (id) => table.piles.get(id).place;
// An entry for which this game has no place stays in the draft, in case the player goes back to its own game.
const entries = () => draft.cards.filter((_, n) => !reply.aside[n]);
const entriesAt = (id) => entries().filter(([each]) => each === id);

function endOf(entry) {
  const [id] = entry, inPile = entriesAt(id);
  return [id, inPile.length - inPile.indexOf(entry), 1];
}

function pick(id, entry = null) {
  [pile, chosen] = [id, entry];
  const { name, kind } = placeOf(id), end = entry ? endOf(entry) : [id, 1];
  table.highlight("held", entry ? [end] : []);
  table.highlight("blamed", []);
  for (const [each, { element }] of table.piles) element.setAttribute("aria-pressed", each === id);
  const order = { stock: ", next card first", home: ", top card last" }[kind] ?? "";
  tell(byId("enter-words"), entry ? `${name}: tap the card that is to take the place of ${entry[1] === BLANK ? "the blank" : entry[1]}` : `${name}${order}: ${reply.words}`);
  table.reveal([end]);
}

// The first tap picks a pile, the next one of its cards. With no pointer, they go up the pile.
function onTable(id, row) {
  const inPile = entriesAt(id);
  const entry = row === null || !fans(placeOf(id)) ? inPile[(chosen ? inPile.indexOf(chosen) : inPile.length) - 1] : inPile[row];
  pick(id, id === pile && entry !== chosen ? entry : null);
}

function pickNext() {
  const ids = [...table.piles.keys()].filter((id) => placeOf(id).kind !== "home");
  pick(ids[(ids.indexOf(pile) + 1) % ids.length]);
}

// Taps may come faster than replies, so each waits its turn. Without a reply there is no table yet.
function inTurn(action) {
  const name = picked.value;
  const done = (queue = queue.then(async () => {
    try {
      if (reply?.game !== name) await redraft({ game: name });
      await action?.();
    } catch (error) {
      tell(byId("enter-words"), error.message, { bad: true });
    }
    byId("entering").ariaBusy = queue !== done;
  }));
  byId("entering").ariaBusy = true;
}

// A draft is not kept if its `newest` entry is refused.
async function redraft(changes, newest) {
  const next = { ...draft, ...changes }, before = reply;
  const said = await ask({ do: "enter", game: next.game, cards: next.cards, pass: next.pass });
  const refusal = said.aside[next.cards.indexOf(newest)];
  if (refusal) throw new Error(refusal);
  [draft, reply] = [next, said];
  store(DRAFT, draft);
  if (reply.game !== before?.game) {
    table.setUp(reply.layout);
    pile = reply.layout.places.find((place) => place.kind === "column").id;
  }
  table.show(reply.piles);
  table.highlight("down", reply.down);
  deck.offer(reply.left);
  byId("enter-hiding").hidden = !reply.may_hide;
  byId("enter-blanks").hidden = !reply.blanks || entries().length > 0;
  byId("enter-passes").hidden = reply.passes < 2;
  Object.assign(byId("enter-pass"), { max: reply.passes, value: Math.min(draft.pass, reply.passes) });
  byId("enter-undo").setAttribute("aria-disabled", !draft.earlier.length);
  byId("enter-go").disabled = !reply.view;
  pick(pile);
}

const change = (cards, newest) => redraft({ cards, earlier: [...draft.earlier, draft.cards].slice(-MOST_UNDONE) }, newest);

function sayWhere(card, entry) {
  const end = entry && endOf(entry), { name } = entry ? placeOf(entry[0]) : {};
  const where = entry ? `is card ${entriesAt(entry[0]).indexOf(entry) + 1} of ${name.toLowerCase()}` : "is not left to place";
  tell(byId("enter-words"), `${card} ${where}. To swap it with another, tap that one on the table first`, { bad: true });
  table.highlight("blamed", end ? [end] : []);
  table.reveal(end ? [end] : []);
}

async function place(card, isDown) {
  const isFree = card === BLANK || reply.left.includes(card), used = !isFree && entries().findLast(([, each]) => each === card);
  if (chosen && (isFree || used)) {
    const put = chosen.with(1, card), swapped = (entry) => (entry === used ? used.with(1, chosen[1]) : entry);
    return change(draft.cards.map((entry) => (entry === chosen ? put : swapped(entry))), put);
  }
  if (!isFree) return sayWhere(card, used);
  const entry = [pile, card, isDown], isOnBlank = entriesAt(pile).at(-1)?.[1] === BLANK;
  await change([...draft.cards, entry], entry);
  const { kind } = placeOf(pile), wasWaiting = (id) => placeOf(id).kind === "column" && entriesAt(id).at(-1)?.[1] === BLANK;
  // After blanks were laid out, each column needs just its top card.
  const waiting = kind === "column" && card !== BLANK && !isDown && (isOnBlank || entriesAt(pile).length === 1) && [...table.piles.keys()].find(wasWaiting);
  if (waiting) pick(waiting);
  else if (kind !== "home" && !fans(placeOf(pile))) pickNext(); // It holds one card.
}

function onCard(card) {
  const isDown = byId("enter-down").checked;
  inTurn(() => place(card, isDown));
}

// The card that is chosen; or else the last of the pile; or if that has none, the last that was entered.
function remove() {
  const entry = chosen ?? entriesAt(pile).at(-1) ?? entries().at(-1);
  pile = entry?.[0] ?? pile;
  return entry && change(draft.cards.filter((each) => each !== entry));
}

async function play() {
  const onFault = (words) => tell(byId("enter-words"), words, { bad: true });
  if (reply.view && (await game.open(reply.view.place, { onFault }))) closeDialogs();
}

/** A draft opens under its own game, unless the player has picked another than the table's. */
export function openEntering(name) {
  picked.value = name === game.view.game && draft.cards.length && games.has(draft.game) ? draft.game : name;
  openDialog("entering");
  inTurn();
}

table.element.addEventListener("click", (event) => {
  const spot = event.detail ? table.spotAt(event) : { id: event.target.dataset.place, row: null };
  if (spot?.id) inTurn(() => onTable(spot.id, spot.row));
});
picked.addEventListener("change", () => inTurn());
byId("enter-pass").addEventListener("change", ({ target }) => inTurn(() => redraft({ pass: Math.trunc(target.value) || 1 })));
byId("enter-blank").addEventListener("click", () => onCard(BLANK));

const actions = {
  next: pickNext,
  remove,
  undo: () => draft.earlier.length && redraft({ cards: draft.earlier.at(-1), earlier: draft.earlier.slice(0, -1) }),
  clear: () => draft.cards.length && change([]),
  blanks: () => change(reply.blanks),
  go: play,
};
for (const [name, action] of Object.entries(actions)) byId(`enter-${name}`).addEventListener("click", () => inTurn(action));
