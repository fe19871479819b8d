// The dialog that asks which card has turned up, in a game that was entered with blanks.

import { Deck } from "./deck.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { store, stored } from "./storage.js";
import { byId } from "./table-words.js";
import { tell } from "./words.js";

const FILLS = "fills-1", MOST_FILLS = 104;

const fills = new Map(stored(FILLS));
// Not the address, which also has the moves that were made later and taken back.
const keyOf = ({ start, at, position }) => `${start} ${at} ${position}`;

/** If a filled blank led to this view, the place before. Undo goes there, so a slip can be mended. */
export const unfilled = (view) => fills.get(keyOf(view));

const onFault = (words) => tell(byId("filling-words"), words, { bad: true });
const deck = new Deck(byId("filling-deck"), (card) => game.change(({ place, blank }) => blank && { do: "fill", place, card }, { by: "fill", onFault }));

export function askForBlank() {
  const { blank } = game.view;
  tell(byId("filling-words"), blank.question);
  deck.offer(blank.left);
  byId("filling-skip").hidden = blank.is_needed;
  openDialog("filling");
}

game.onView((view, { before, by }) => {
  const { blank, place } = view, isUndone = before && unfilled(before) === place;
  if (by === "fill") store(FILLS, [...fills.set(keyOf(view), before.place)].slice(-MOST_FILLS));
  if (blank && (blank.is_needed || by !== "jump" || isUndone)) askForBlank();
  else byId("filling").close();
});

byId("filling-skip").addEventListener("click", closeDialogs);
byId("filling-undo").addEventListener("click", () => byId("undo").click());
