// Starts the page. Each module that is imported for its own sake sets up one part of it.

import { showShare } from "./asking.js";
import "./checking.js";
import "./dealing.js";
import { closeDialogs, listGames } from "./dialogs.js";
import { start } from "./engine.js";
import { game } from "./game.js";
import "./keys.js";
import "./options.js";
import "./pointer.js";
import { byId } from "./table-words.js";
import "./verdicts.js";
import "./winning.js";
import { say, tell } from "./words.js";

async function followAddress() {
  let fault;
  const onFault = (words) => (fault = words);
  closeDialogs();
  // The address is read when its turn comes, and not written: Back may be pressed again meanwhile.
  if (await game.change(() => ({ do: "show", place: location.hash }), { history: "keep", onFault })) return;
  if (!game.view && !(await game.open("", { history: "keep", onFault }))) throw new Error(fault);
  say(`The address could not be opened: ${fault}. This is another game`, { bad: true });
}

function showLoading({ words, done, total }) {
  byId("loading-words").textContent = words;
  showShare(byId("loading-progress"), done, total);
}

try {
  await start({ onProgress: showLoading });
  await listGames();
  addEventListener("hashchange", followAddress);
  await followAddress();
  byId("loading").hidden = true;
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
} catch (error) {
  byId("loading-progress").hidden = true;
  tell(byId("loading-words"), `The page could not start: ${error.message}`, { bad: true });
}
