// Whether the game can still be won, and all that follows from it: a hint, the win, the losing move, the files.
// A verdict is filed under the position that it names, and the panel shows only that of the position on the table.
// Unless the player peeks, that is the position as they have seen it.

import { Work } from "./asking.js";
import { askForBlank } from "./filling.js";
import { game, table } from "./game.js";
import { hold, pointOut } from "./hand.js";
import { flag, playOn } from "./moves.js";
import { byId, counted } from "./table-words.js";
import { say, sentence } from "./words.js";

const MOST_KEPT = 500;

const known = new Map(), work = new Work(byId("searching"), show);
let guide = {}; // The latest {plan, chance}, which Python tries before it searches.
let latestFile = null; // A certificate may be megabytes, so only one is kept.
let dealtWin = null; // That of a deal which was drawn as winnable. It shows at the start, peeking or not.

const WORDS = {
  solved: ({ length }) =>
    ["yes", "This can be won", length ? `a checked win in ${counted(length, "move")}.` : "a checked win that needs no luck. Follow the hints."],
  unwinnable: ({ positions, views, is_fair: isFair }) => [
    "no",
    "This cannot be won",
    `no way out of ${counted(positions, views ? "checked view" : "checked position")}${isFair ? ", whatever the unseen cards are" : ""}.`,
  ],
  unknown: ({ reason, chance }) => chance
    ? ["unsure", `Estimate: about ${Math.round(100 * chance)}%`, "how often the hints win such a game, from only the cards that you have seen."]
    : ["unsure", "Unknown", reason],
};

const positionAsked = () => (byId("peek").checked ? game.view.position : game.view.seen);
const caveatOn = ({ position }) => (game.view.caveat && position === game.view.position ? ` ${game.view.caveat}` : "");

function saidNow() {
  if (game.view.won) return null;
  return known.get(positionAsked()) ?? (dealtWin?.position === game.view.position ? dealtWin : null);
}

function markStuck() {
  const { stuck = [], unmoved = [] } = (game.isSettled && saidNow()) || {};
  table.highlight("stuck", stuck);
  table.highlight("unmoved", unmoved);
}

function show() {
  const { view } = game, said = saidNow(), verdict = said?.verdict ?? "";
  const isFair = positionAsked() !== view.position || view.has_blanks;
  const promise = isFair ? "The answer uses only the cards that you have seen." : "The answer is checked, never guessed.";
  const [icon, headline, grounds] = said ? WORDS[verdict](said) : view.won ? ["yes", "The game is won", ""] : ["unsure", "Can it still be won?", promise];
  const isSure = verdict === "solved" || verdict === "unwinnable";
  const named = said ? sentence(`${view.name}: ${grounds}`) : grounds;
  for (const [id, words] of Object.entries({ headline, why: said?.why ?? "", grounds: named + (isSure ? caveatOn(said) : "") })) {
    if (byId(id).textContent !== words) byId(id).textContent = words;
  }
  byId("verdict").dataset.verdict = verdict;
  byId("verdict").classList.toggle("unasked", !said && !view.won);
  byId("verdict-icon").setAttribute("href", `#icon-${icon}`);
  byId("download").textContent = verdict === "solved" ? "Download" : "Certificate";
  byId("blame").textContent = isFair ? "Peek where it was lost" : "Where was it lost?";
  byId("hint").setAttribute("aria-disabled", view.won);
  markStuck();

  const hadFocus = byId("verdict").contains(document.activeElement);
  const offered = {
    ask: !said && !view.won,
    watch: said?.length,
    blame: verdict === "unwinnable" && view.at > 0 && !view.has_blanks,
    harder: verdict === "unknown" && said.glance,
    download: said?.length || verdict === "unwinnable",
    offers: !work.isUnderWay,
    peeking: view.caveat,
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
    const reply = await work.run({ place, peek: byId("peek").checked, ...request });
    return game.view.place === place ? reply : null;
  } catch (error) {
    say(error.message, { bad: true });
    return null;
  }
}

function follow({ plan, chance }) {
  if (plan) guide = { plan, chance };
}

async function decide({ glance = false } = {}) {
  const earlier = known.get(positionAsked());
  if (earlier && (earlier.verdict !== "unknown" || glance || !earlier.glance)) return earlier;
  if (game.view.blank?.is_needed) {
    if (!glance) askForBlank();
    return null;
  }
  const reply = await search({ do: "decide", ...guide, glance });
  if (!reply) return null;
  const { file, ...said } = reply;
  if (known.size >= MOST_KEPT) known.delete(known.keys().next().value);
  known.set(said.position, { ...said, glance: glance && !said.is_fair });
  if (file) latestFile = { ...file, position: said.position };
  follow(said);
  show();
  if (!glance) table.reveal(game.isSettled ? (said.stuck ?? []) : []);
  return said;
}

export function announceWin(said) {
  known.set(said.position, (dealtWin = said));
  show();
}

async function hint() {
  hold(null); // Now, since a card that is picked up during the search must stay in hand.
  const said = !game.view.won && (await decide());
  if (!said) return;
  follow(said);
  game.settle();
  if (said.hint) say(`Hint${caveatOn(said) && ", by peeking"}: ${said.hint.words}`);
  else say(said.verdict === "unwinnable" ? "No move wins from here" : "No winning move was found");
  pointOut(said.hint);
}

async function watch() {
  const request = ({ place }) => {
    const said = saidNow();
    if (!said?.length) return null;
    follow(said);
    return { do: "show", place, plan: said.plan };
  };
  if (await game.change(request)) playOn();
}

async function blame() {
  const { place } = game.view, loss = await search({ do: "blame" });
  if (!loss) return;
  const conclude = (words) => say(`${words}.${loss.caveat ? ` ${loss.caveat}` : ""}`);
  if (!loss.lost) return conclude("No move is to blame: this game could never be won");
  if (!loss.back) return conclude(`It was lost by move ${loss.lost}, and perhaps from the start: ${loss.reason}`);
  if (!(await game.change((view) => view.place === place && { do: "show", place: loss.back }))) return;
  if (loss.move) {
    flag(loss.lost);
    conclude(`Move ${loss.lost} lost it: ${loss.move.words}. You are back just before it`);
    pointOut(loss.move, "blamed");
  } else conclude(`It can be won from here, and was lost by move ${loss.lost}. Those between are unknown: ${loss.reason}`);
  decide({ glance: true });
}

async function download() {
  const { position, plan, is_fair: isFair } = saidNow() ?? {};
  const file = position && (latestFile?.position === position ? latestFile : await search({ do: "evidence", plan, peek: !isFair }));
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

function startOver() {
  work.cancel();
  show();
  glance();
}

game.onView((view, { isNew }) => {
  if (isNew) byId("peek").checked = false; // It is chosen for one game.
  startOver();
});
game.addEventListener("settled", markStuck);

const actions = { ask: () => decide(), harder: () => decide(), hint, watch, blame, download };
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => game.turn().then(action));
byId("always").addEventListener("change", glance);
byId("peek").addEventListener("change", () => {
  const wasAsked = work.isUnderWay || byId("verdict").dataset.verdict;
  pointOut(null);
  startOver();
  if (wasAsked && !work.isUnderWay) decide();
});
