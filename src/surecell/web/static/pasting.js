// The dialog that shows how a pasted or dropped board was read, before it is played.

import { ask } from "./asking.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { remember } from "./storage.js";
import { added, byId } from "./table-words.js";
import { Table } from "./table.js";
import { tell } from "./words.js";

const TYPING = 250; // Milliseconds without a key before the board is read.

const preview = new Table(byId("paste-table")), picked = byId("paste-game"), box = byId("paste-text");
let onSolution, view = null, latest = 0, timer, isReplaced;

// Nothing may be played that is not what the box says now.
function forget() {
  clearTimeout(timer);
  latest += 1;
  view = null;
  byId("paste-go").disabled = true;
  byId("paste-offers").replaceChildren();
  for (const id of ["paste-words", "paste-cause"]) tell(byId(id), "");
  preview.setUp({ places: [], depth: 1 });
}

function handOver() {
  const text = box.value;
  box.value = "";
  box.dispatchEvent(new Event("change"));
  onSolution(text);
}

// A board that is half typed, such as "4H 3D 2C", may read as moves. So only a text that `cameWhole` leaves unasked.
async function read({ way, cameWhole = false } = {}) {
  forget();
  if (!box.value.trim()) return;
  const asked = latest, request = { do: "read", game: picked.value, way, text: box.value };
  const reply = await ask(request).catch((error) => ({ refused: error.message }));
  if (asked !== latest) return;
  if (reply.solution) {
    if (cameWhole) return handOver();
    tell(byId("paste-words"), "This is not a whole board. If it is a solution, it can be checked");
    return added(byId("paste-offers"), "button", "", "Check it as a solution").addEventListener("click", handOver);
  }
  view = reply.view;
  if (view) {
    tell(byId("paste-words"), `${view.title}. ${reply.words}`);
    if (reply.offers.length) added(byId("paste-offers"), "p", "bad", "But these cards are a fresh deal of another game:");
  } else if (reply.offers?.length) {
    tell(byId("paste-words"), `This is not plainly a board of ${picked.selectedOptions[0].text}. Which do you mean?`, { bad: true });
    tell(byId("paste-cause"), reply.refused);
  } else {
    tell(byId("paste-words"), reply.refused, { bad: true });
    if (reply.offers) tell(byId("paste-cause"), `It was read as ${picked.selectedOptions[0].text}. Mend it in the box, or pick another game under Game`);
  }
  for (const offer of reply.offers ?? []) {
    added(byId("paste-offers"), "button", "", offer.words).addEventListener("click", () => {
      picked.value = offer.game;
      picked.focus();
      read({ way: offer.way });
    });
  }
  if (!view) return;
  preview.setUp(reply.layout);
  preview.show(reply.piles);
  preview.highlight("down", reply.down);
  byId("paste-go").disabled = false;
}

export function openPasting(name, text) {
  picked.value = name;
  box.value = text ?? box.value;
  box.dispatchEvent(new Event("change"));
  openDialog("pasting");
  box.focus();
  read({ cameWhole: Boolean(text) });
}

/** `listener` gets what was pasted here, if that is a solution or a certificate. */
export const whenSolutionIsPasted = (listener) => (onSolution = listener);

remember(box, "value");
box.addEventListener("beforeinput", () => (isReplaced = box.selectionEnd - box.selectionStart === box.value.length));
box.addEventListener("input", ({ inputType }) => {
  forget();
  timer = setTimeout(read, TYPING, { cameWhole: isReplaced && inputType.startsWith("insert") });
});
picked.addEventListener("change", () => read());
byId("paste-go").addEventListener("click", async () => {
  const onFault = (words) => tell(byId("paste-words"), words, { bad: true });
  if (await game.open(view.place, { onFault })) closeDialogs();
});
