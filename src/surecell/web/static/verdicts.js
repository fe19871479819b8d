// Whether the game can still be won, and all that follows from it: a hint, the win, the losing move, the files.
// A verdict is filed under the position that it names, and the panel shows only that of the position on the table.

import { Work } from "./asking.js";
import { game } from "./game.js";
import { hold, pointOut } from "./hand.js";
import { flag, playOn } from "./moves.js";
import { byId, counted } from "./table-words.js";
import { say, sentence } from "./words.js";

const MOST_KEPT = 500;

const known = new Map(), work = new Work(byId("searching"), show);
let plan = null; // The latest win, which Python tries before it searches.
let latestFile = null; // A certificate may be megabytes, so only one is kept.

const WORDS = {
  solved: ({ length }) => ["yes", "This can be won", `a checked win in ${counted(length, "move")}.`],
  unwinnable: ({ positions, views }) =>
    ["no", "This cannot be won", `no way out of ${counted(positions, views ? "checked view" : "checked position")}.`],
  unknown: ({ reason }) => ["unsure", "Unknown", reason],
};

function show() {
  const { view } = game, said = view.won ? null : known.get(view.position), verdict = said?.verdict ?? "";
  const unasked = view.won ? ["yes", "All cards are home", ""] : ["unsure", "Can it still be won?", "The answer is checked, never guessed."];
  const [icon, headline, grounds] = said ? WORDS[verdict](said) : unasked;
  const isSure = verdict === "solved" || verdict === "unwinnable";
  const named = said ? sentence(`${view.name}: ${grounds}`) : grounds;
  const words = { headline, grounds: named + (isSure && view.caveat ? ` ${view.caveat}` : "") };
  for (const [id, text] of Object.entries(words)) if (byId(id).textContent !== text) byId(id).textContent = text;
  byId("verdict").dataset.verdict = verdict;
  byId("verdict").classList.toggle("unasked", !said && !view.won);
  byId("verdict-icon").setAttribute("href", `#icon-${icon}`);
  byId("download").textContent = verdict === "solved" ? "Download" : "Certificate";
  byId("hint").setAttribute("aria-disabled", view.won);

  const hadFocus = byId("verdict").contains(document.activeElement);
  const offered = {
    ask: !said && !view.won,
    watch: verdict === "solved",
    blame: verdict === "unwinnable" && view.at > 0,
    harder: verdict === "unknown" && said.glance,
    download: isSure,
    offers: !work.isUnderWay,
  };
  for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
  if (hadFocus && !document.activeElement.checkVisibility()) {
    [...byId("verdict").querySelectorAll("button, input")].find((each) => each.checkVisibility()).focus();
  }
}

// The reply about the place on the table, or null if that has changed or there is none.
async function search(request) {
  const { place } = game.view;
  try {
    const reply = await work.run({ ...request, place });
    return game.view.place === place ? reply : null;
  } catch (error) {
    say(error.message, { bad: true });
    return null;
  }
}

async function decide({ glance = false } = {}) {
  const earlier = known.get(game.view.position);
  if (earlier && (earlier.verdict !== "unknown" || glance || !earlier.glance)) return earlier;
  const said = await search({ do: "decide", plan, glance });
  if (said) announce({ ...said, glance });
  return said;
}

export function announce({ file, ...said }) {
  if (known.size >= MOST_KEPT) known.delete(known.keys().next().value);
  known.set(said.position, said);
  plan = said.plan ?? plan;
  if (file) latestFile = { ...file, position: said.position };
  show();
}

async function hint() {
  const said = !game.view.won && (await decide());
  if (!said) return;
  plan = said.plan ?? plan;
  game.settle();
  hold(null);
  if (said.hint) say(`Hint: ${said.hint.words}`);
  else say(said.verdict === "unwinnable" ? "No move wins from here" : "No winning move was found");
  pointOut(said.hint);
}

async function watch() {
  const request = ({ place, position }) => known.get(position)?.plan && { do: "show", place, plan: (plan = known.get(position).plan) };
  if (await game.change(request)) playOn();
}

async function blame() {
  const { place } = game.view, loss = await search({ do: "blame" });
  if (!loss) return;
  if (!loss.lost) return say("No move is to blame: this game could never be won");
  if (!loss.back) return say(`It was lost by move ${loss.lost}, and perhaps from the start: ${loss.reason}`);
  if (!(await game.change((view) => view.place === place && { do: "show", place: loss.back }))) return;
  if (loss.move) {
    flag(loss.lost);
    pointOut(loss.move, "blamed");
    say(`Move ${loss.lost} lost it: ${loss.move.words}. You are back just before it`);
  } else say(`It can be won from here, and was lost by move ${loss.lost}. Those between are unknown: ${loss.reason}`);
  decide({ glance: true });
}

async function download() {
  const { position } = game.view;
  const file = latestFile?.position === position ? latestFile : await search({ do: "evidence", plan: known.get(position)?.plan });
  if (!file) return;
  const bytes = Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  say(`Saved as ${file.name}`);
}

function glance() {
  if (byId("always").checked && !game.view.won) decide({ glance: true });
}

game.onView(() => {
  work.cancel();
  show();
  glance();
});

const actions = { ask: () => decide(), harder: () => decide(), hint, watch, blame, download };
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => game.turn().then(action));
byId("always").addEventListener("change", glance);
