// The dialog for anyone's solution or certificate, and whatever is dropped or pasted on the page.

import { Work } from "./asking.js";
import { closeDialogs, isDialogOpen, openDialog } from "./dialogs.js";
import { LARGEST_REQUEST } from "./engine.js";
import { openEntering } from "./entering.js";
import { game, table } from "./game.js";
import { playOn } from "./moves.js";
import { openPasting, whenSolutionIsPasted } from "./pasting.js";
import { added, byId, write } from "./table-words.js";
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

function openChecking() {
  openDialog("checking");
  clear();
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

function showUnread(headline, words) {
  added(result, "h3", "", headline);
  write(added(result, "p", "bad"), /[.?]$/.test(words) ? words : `${words}.`); // A file's name keeps its case.
}

function offerEntering(headline, words) {
  showUnread(headline, `${words}, and Surecell reads only text. If it shows a game, tap in its cards`);
  added(result, "button", "main", "Enter it by tapping").addEventListener("click", () => openEntering(game.view.game));
}

// `contents` resolves to the request's `text` or `data`.
async function examine(name, contents) {
  openChecking();
  const asked = latest;
  try {
    const file = await contents;
    const said = asked === latest && (await work.run({ do: "examine", place: game.view.place, name, ...file }));
    if (said?.board) openPasting(game.view.game, said.board);
    else if (said?.binary) offerEntering("This is not text", `${name} is a picture or another binary file`);
    else if (said?.incomplete) showUnread("Incomplete certificate", `${name} ${said.incomplete}`);
    else if (said) showVerdict(name, said);
  } catch (error) {
    if (asked === latest) showUnread("It could not be checked", error.message);
  }
}

function examineFile(files) {
  const [file] = files;
  if (!file) return;
  if (file.type.startsWith("image/")) {
    openChecking();
    return offerEntering("This is a picture", `${file.name} is a picture`);
  }
  examine(file.name, new Promise((resolve, reject) => {
    if (files.length > 1) throw new Error(`these are ${files.length} files; give one at a time`);
    if (file.size > LARGEST_FILE) throw new Error(`this page takes files of up to ${LARGEST_FILE >> 20} MB. The command line takes more`);
    const reader = new FileReader();
    reader.onload = () => resolve({ data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Is it a folder?`));
    reader.readAsDataURL(file);
  }));
}

const examineText = (text) => examine("The pasted text", { text });

whenSolutionIsPasted(examineText);
byId("check").addEventListener("click", openChecking);
byId("checking").addEventListener("close", () => byId("checking").open || clear());
byId("check-go").addEventListener("click", () => examineText(byId("check-text").value));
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
  if (!game.view) return;
  if (!text.trim()) examineFile([...event.clipboardData.files]);
  else if (!isDialogOpen()) {
    event.preventDefault(); // Or the box, which gets the focus, would have it twice.
    openPasting(game.view.game, text);
  }
});
