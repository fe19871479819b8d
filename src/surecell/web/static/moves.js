// Going back and forth through the moves: the list, the buttons, and playing on.

import { unfilled } from "./filling.js";
import { game } from "./game.js";
import { Pace } from "./table-pace.js";
import { added, byId, pointAt, write } from "./table-words.js";
import { say } from "./words.js";

const list = byId("moves");
let listed = [];

function showPace(isPlaying) {
  byId("play").querySelector("use").setAttribute("href", isPlaying ? "#icon-pause" : "#icon-play");
  byId("play").querySelector("span").textContent = isPlaying ? "Pause" : "Play on";
}

// Back takes back all that was played on as one step.
let isFirstStep;

async function step() {
  const history = isFirstStep ? "push" : "replace";
  isFirstStep = false;
  const isPlayed = await game.wind(({ at }) => at + 1, { history, by: "pace" });
  return isPlayed && game.view.at < game.view.goes.length;
}

const pace = new Pace(byId("speed"), step, showPace);

export function playOn() {
  isFirstStep = true;
  pace.play();
}

/** Flags a move in the list, for as long as the moves up to it stay. */
export function flag(number) {
  list.children[number].firstChild.classList.add("bad");
}

function showList({ goes, at, start }, before) {
  const rows = ["Start", ...goes];
  let same = start === before?.start ? 0 : -1;
  while (same >= 0 && same < rows.length && rows[same] === listed[same]) same += 1;
  while (list.children.length > Math.max(same, 0)) list.lastChild.remove();
  for (let number = list.children.length; number < rows.length; number += 1) {
    const button = added(added(list, "li"), "button");
    added(button, "span", "number", number || "");
    write(added(button, "span"), rows[number]);
    button.addEventListener("click", () => game.wind(() => number));
  }
  listed = rows;
  [...list.children].forEach(({ firstChild }, number) => {
    firstChild.classList.toggle("ahead", number > at);
    firstChild.tabIndex = -1; // Undo and Redo go through the list.
  });
  pointAt(list, list.children[at].firstChild);
}

game.onView((view, { before, by }) => {
  const { at, goes } = view;
  if (by !== "pace") pace.pause();
  showList(view, before);
  for (const id of ["restart", "undo"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["redo", "play"]) byId(id).setAttribute("aria-disabled", at === goes.length);
  const last = at ? `Move ${at}: ${goes[at - 1]}.` : before?.start === view.start ? "Back at the start." : "Drag a card, or tap it and then its place.";
  say(view.over ? `${at ? last : ""} The game is over: ${view.over}`.trim() : last);
});

function undoing(view) {
  const { place, at } = view, earlier = unfilled(view);
  if (earlier) return { do: "show", place: earlier };
  return at ? { do: "show", place, at: at - 1 } : null;
}

game.addEventListener("touched", () => pace.pause());
byId("restart").addEventListener("click", () => game.wind(() => 0));
byId("undo").addEventListener("click", () => game.change(undoing));
byId("redo").addEventListener("click", () => game.wind(({ at }) => at + 1));
byId("play").addEventListener("click", () => (pace.run ? pace.pause() : playOn()));
