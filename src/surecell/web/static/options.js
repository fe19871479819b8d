// The player's own choices, which this browser remembers, and the dialog with them and the rules.

import { openDialog } from "./dialogs.js";
import { game } from "./game.js";
import { added, byId } from "./table-words.js";
import { say } from "./words.js";

// A browser may be set to refuse storage. The choices then last until the page is left.
function withStorage(action) {
  try {
    action(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

for (const [id, property] of [["autoplay", "checked"], ["always", "checked"], ["colours", "value"]]) {
  const input = byId(id), key = `surecell-${id}`;
  withStorage((storage) => key in storage && (input[property] = JSON.parse(storage[key])));
  input.addEventListener("change", () => withStorage((storage) => storage.setItem(key, JSON.stringify(input[property]))));
}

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
