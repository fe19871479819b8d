// Starts the page, and follows its address. Each module that is imported for its own sake sets up one part of it.

import { showShare } from "./asking.js";
import { offline } from "./carrier.js";
import "./checking.js";
import "./clicks.js";
import "./dealing.js";
import { closeDialogs, isDialogOpen, listGames } from "./dialogs.js";
import { start } from "./engine.js";
import { game } from "./game.js";
import "./keys.js";
import "./options.js";
import "./pointer.js";
import { stored } from "./storage.js";
import { byId } from "./table-words.js";
import "./verdicts.js";
import "./winning.js";
import { say, sentence } from "./words.js";

async function followAddress() {
  let fault;
  const onFault = (words) => (fault = words);
  closeDialogs();
  // The address is read when its turn comes, and not written: Back may be pressed again meanwhile.
  const request = () => ({ do: "show", address: location.hash || (stored("place") ?? "") });
  if (await game.change(request, { history: "keep", onFault })) {
    const { left_out: leftOut } = game.view;
    if (leftOut || !location.hash) game.record("replace");
    if (leftOut) say(leftOut, { bad: true });
    return;
  }
  const cause = fault, instead = (place) => game.open(place, { history: "keep", onFault });
  if (!game.view && !(await instead(stored("place") ?? "")) && !(await instead(""))) throw new Error(sentence(fault));
  say(`The address could not be opened: ${cause.replace(/\.$/, "")}. This is another game`, { bad: true });
}

// Back only closes a dialog that is open. An address that was typed has no state yet.
function onAddress() {
  if (!isDialogOpen() || !history.state) return followAddress();
  closeDialogs();
  game.record("push");
}

export async function startPage() {
  let hasFailed = false; // Other files may still be arriving.
  const onProgress = ({ words, done, total }) => {
    if (hasFailed) return;
    byId("loading-words").textContent = words;
    showShare(byId("loading-progress"), done, total);
  };
  await start({ onProgress }).catch((error) => {
    hasFailed = true;
    throw error;
  });
  await listGames();
  addEventListener("hashchange", onAddress);
  await followAddress();
  byId("loading").hidden = true;
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
  offline().then(() => (byId("offline").textContent = "Ready to play offline"));
}
