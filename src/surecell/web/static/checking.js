// The dialog for anyone's solution or certificate, and whatever is dropped or pasted on the page.

import { Work } from "./asking.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { LARGEST_REQUEST } from "./engine.js";
import { game, table } from "./game.js";
import { playOn } from "./moves.js";
import { openPasting } from "./pasting.js";
import { added, byId } from "./table-words.js";
import { say, tell } from "./words.js";

const LARGEST_FILE = Math.floor(0.7 * LARGEST_REQUEST); // Base64 makes it a third larger.
const RELATIONS = {
  start: "That is the game on the table, from its start.",
  here: "That is the position on the table.",
  other: "That is not the game on the table.",
};

const work = new Work(byId("check-work")), result = byId("check-result");
let latest = 0;

function clear() {
  latest += 1;
  work.cancel();
  result.replaceChildren();
  result.className = "";
}

function offer(words, said, then) {
  if (!said.open) return;
  added(result, "button", "main", words).addEventListener("click", async () => {
    closeDialogs();
    if (await game.open(said.open)) then();
  });
}

function showVerdict(name, said) {
  const headlines = { valid: `Valid ${said.kind}`, invalid: `Invalid ${said.kind}`, unknown: "Unknown" };
  result.className = said.verdict;
  added(result, "h3", "", headlines[said.verdict]);
  if (said.bare) {
    const from = said.relation === "start" ? `the start of ${said.title}` : "the position on the table";
    added(result, "p", "other", `${name} names no game, so its moves were played from ${from}.`);
  } else {
    added(result, "p", "", `${name} is about: ${said.title}.`);
    added(result, "p", said.relation, RELATIONS[said.relation]);
  }
  tell(added(result, "p"), said.finding);
  if (said.details) {
    const details = added(result, "details", "aside");
    added(details, "summary", "", "The checker's own words");
    details.append(said.details);
  }
  if (said.notes.length) added(result, "p", "aside", said.notes.join(" "));
  if (said.blamed) {
    offer(`Show move ${said.move}`, said, () => {
      table.highlight("blamed", said.blamed);
      say(said.finding, { bad: true });
    });
  } else if (said.kind === "solution" && said.verdict === "valid") offer("Watch it", said, playOn);
  else if (said.kind === "solution") offer("Show where it ends", said, () => {});
  else if (said.relation === "other") offer("Open that game", said, () => {});
  if (said.rival) {
    added(result, "p", "", `Under other rules it does win: ${said.rival.title}.`);
    offer("Watch that", said.rival, playOn);
  }
}

// `contents` resolves to the request's `text` or `data`.
async function examine(name, contents) {
  openDialog("checking");
  clear();
  const asked = latest;
  try {
    const file = await contents;
    const said = asked === latest && (await work.run({ do: "examine", place: game.view.place, name, ...file }));
    if (said?.board) openPasting(game.view.game, said.board);
    else if (said) showVerdict(name, said);
  } catch (error) {
    if (asked !== latest) return;
    added(result, "h3", "", "It could not be checked");
    added(result, "p", "bad", error.message);
  }
}

function examineFile(files) {
  const [file] = files;
  if (!file) return;
  examine(file.name, new Promise((resolve, reject) => {
    if (files.length > 1) throw new Error(`these are ${files.length} files; give one at a time`);
    if (file.size > LARGEST_FILE) throw new Error(`this page takes files of up to ${LARGEST_FILE >> 20} MB. The command line takes more`);
    const reader = new FileReader();
    reader.onload = () => resolve({ data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  }));
}

byId("check").addEventListener("click", () => {
  clear();
  openDialog("checking");
});
byId("checking").addEventListener("close", () => byId("checking").open || clear());
byId("check-go").addEventListener("click", () => examine("The pasted text", { text: byId("check-text").value }));
byId("check-file").addEventListener("change", (event) => {
  examineFile([...event.target.files]);
  event.target.value = "";
});

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  if (game.view) examineFile([...event.dataTransfer.files]);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (game.view && text.trim() && !document.querySelector("dialog[open]")) openPasting(game.view.game, text);
});
