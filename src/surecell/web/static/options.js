// The player's own choices, which this browser remembers, and the dialog with them and the rules.

import { openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { remember } from "./storage.js";
import { added, byId } from "./table-words.js";
import { say } from "./words.js";

for (const id of ["autoplay", "always"]) remember(byId(id), "checked");
remember(byId("colours"), "value");

const paint = () => (document.documentElement.style.colorScheme = byId("colours").value);
byId("colours").addEventListener("change", paint);
paint();

byId("options").addEventListener("click", () => {
  byId("rules").replaceChildren();
  for (const rule of game.view.rules) added(byId("rules"), "li", "", rule);
  openDialog("choosing");
});

byId("share").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(new URL(`#${game.view.place}`, location).href);
    say("The address is copied. It opens this game at this move");
  } catch {
    say("Copy the page's address: it opens this game at this move");
  }
});

const licences = document.querySelector("link[rel=license]");
if (licences) Object.assign(byId("licences"), { href: licences.href, hidden: false });
