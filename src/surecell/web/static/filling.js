// The dialog that asks which card has turned up, in a game that was entered with blanks.

import { Deck } from "./deck.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { byId } from "./table-words.js";
import { tell } from "./words.js";

/** For the place that a filled blank led to, the one before. Undo goes there, so a slip can be mended. */
export const unfilled = new Map();

const onFault = (words) => tell(byId("filling-words"), words, { bad: true });
const deck = new Deck(byId("filling-deck"), (card) => game.change(({ place, blank }) => blank && { do: "fill", place, card }, { by: "fill", onFault }));

export function askForBlank() {
  const { blank } = game.view;
  tell(byId("filling-words"), blank.question);
  deck.offer(blank.left);
  byId("filling-skip").hidden = blank.is_needed;
  openDialog("filling");
}

game.onView(({ blank, place }, { before, by }) => {
  if (by === "fill") unfilled.set(place, before.place);
  if (blank && (blank.is_needed || by !== "jump")) askForBlank();
  else byId("filling").close();
});

byId("filling-skip").addEventListener("click", closeDialogs);
byId("filling-undo").addEventListener("click", () => byId("undo").click());
