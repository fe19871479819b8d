// The dialog for a new game.

import { Work } from "./asking.js";
import { closeDialogs, games, openDialog } from "./dialogs.js";
import { openEntering } from "./entering.js";
import { game } from "./game.js";
import { openPasting } from "./pasting.js";
import { remember } from "./storage.js";
import { added, byId } from "./table-words.js";
import { announceWin } from "./verdicts.js";
import { say, tell } from "./words.js";

const work = new Work(byId("deal-work")), picked = byId("deal-game");
const onFault = (words) => tell(byId("deal-fault"), words, { bad: true });

function describe() {
  const { rules, programs } = games.get(picked.value);
  work.cancel();
  byId("deal-rules").textContent = rules.join(" ");
  byId("deal-program").replaceChildren();
  for (const [prefix, title] of programs) added(byId("deal-program"), "option", "", title).value = prefix;
  onFault("");
}

function open() {
  picked.value = game.view.game;
  describe();
  byId("deal-number").value = game.view.deal ?? "";
  byId("deal-program").value = game.view.program;
  openDialog("dealing");
}

async function deal(event) {
  event.preventDefault();
  const request = { do: "show", game: picked.value, deal: byId("deal-number").value, program: byId("deal-program").value };
  if (await game.change(() => request, { onFault })) closeDialogs();
}

async function dealWinnable() {
  onFault("");
  try {
    const found = await work.run({ do: "winnable", game: picked.value, level: byId("deal-level").value, seed: Math.floor(Math.random() * 2 ** 32) });
    if (!found || !(await game.open(found.place, { onFault }))) return;
    closeDialogs();
    announceWin(found.said);
    if (found.words) say(found.words);
  } catch (error) {
    onFault(error.message);
  }
}

for (const id of ["new", "again"]) byId(id).addEventListener("click", open);
remember(byId("deal-level"), "value");
picked.addEventListener("change", describe);
byId("dealing").addEventListener("close", () => work.cancel());
byId("deal-form").addEventListener("submit", deal);
byId("random").addEventListener("click", dealWinnable);
byId("to-paste").addEventListener("click", () => openPasting(picked.value));
byId("to-enter").addEventListener("click", () => openEntering(picked.value));
