// What the dialogs share: opening, closing, and the list of games.

import { ask } from "./asking.js";
import { drawn } from "./table-faces.js";
import { added, byId } from "./table-words.js";

/** By name. */
export const games = new Map();

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

export function openDialog(id) {
  if (byId(id).open) return;
  closeDialogs();
  byId(id).showModal();
}

export async function listGames() {
  const { games: listed, families } = await ask({ do: "games" });
  for (const each of listed) games.set(each.name, each);
  for (const select of document.querySelectorAll("select.games")) {
    for (const family of families) {
      const group = Object.assign(added(select, "optgroup"), { label: family });
      for (const each of listed) if (each.family === family) added(group, "option", "", each.label).value = each.name;
    }
  }
}

for (const dialog of document.querySelectorAll("dialog")) {
  const button = added(dialog, "button", "close");
  button.setAttribute("aria-label", "Close");
  drawn(drawn(button, "svg", { class: "icon" }), "use", { href: "#icon-close" });
  button.addEventListener("click", () => dialog.close());
}
