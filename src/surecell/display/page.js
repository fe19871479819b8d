// Steps through the frames that page.py wrote. Whatever comes from a user's file is only ever set as text.

import { isForControl, takeKey } from "./table-keys.js";
import { Pace } from "./table-pace.js";
import { added, byId, pointAt, write } from "./table-words.js";
import { Table } from "./table.js";

const { frames, ...layout } = JSON.parse(byId("replay").textContent);
const last = frames.length - 1;
// A frame lists only the piles that have changed.
frames.forEach((frame, n) => {
  frame.piles = Object.fromEntries(Object.entries({ ...frames[n - 1]?.piles, ...frame.piles }).filter(([, cards]) => cards));
  frame.labels ??= frames[n - 1]?.labels ?? {};
});

function listMove(frame) {
  const button = added(added(byId("moves"), "li"), "button", frame.rule ? "bad" : "");
  button.tabIndex = -1; // The arrow keys go through the list.
  added(button, "span", "number", frame.label);
  const words = added(button, "span");
  if (frame.rule) {
    words.append(`Illegal: ${frame.words}`);
    write(added(words, "span", "rule"), frame.rule);
  } else write(words, frame.words);
  if (frame.written) added(words, "small", "", frame.written);
  if (frame.ending) added(words, "strong", "rule", frame.ending);
  return button;
}

function explain(frame) {
  const caption = byId("caption");
  caption.className = frame.rule ? "bad" : "";
  if (frame.rule) caption.textContent = `Move ${frame.label} (${frame.words}) is illegal: `;
  else caption.textContent = frame.label && `Move ${frame.label}: `;
  write(caption, frame.rule ?? frame.words);
  if (frame.ending) caption.append(`. ${frame.ending}`);
}

function start() {
  document.querySelector("main").hidden = false;
  const table = new Table(byId("table")), rows = frames.map(listMove), slider = byId("slider");
  let at, noting;
  table.setUp(layout);
  slider.max = last;

  function show(goal) {
    at = Math.min(Math.max(goal, 0), last);
    const frame = frames[at];
    pointAt(byId("moves"), rows[at]);
    table.show(frame.piles);
    table.relabel(frame.labels);
    table.highlight("highlighted", frame.highlighted ?? []);
    table.highlight("blamed", frame.blamed ?? []);
    explain(frame);
    table.reveal(frame.highlighted ?? frame.blamed ?? []);
    slider.value = at;
    slider.setAttribute("aria-valuetext", byId("caption").textContent);
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === last);
  }

  // Browsers refuse a flood of changes to the address, as a dragged slider would make.
  function note() {
    const now = () => location.hash === `#step=${at}` || history.replaceState(null, "", `#step=${at}`);
    if (noting) return;
    now();
    noting = setTimeout(() => {
      noting = null;
      if (location.hash !== `#step=${at}`) note();
    }, 120);
  }

  function step() {
    show(at === last ? 0 : at + 1);
    note();
    return at < last;
  }

  const pace = new Pace(byId("speed"), step, (isPlaying) => (byId("play").textContent = isPlaying ? "Pause" : "Play"));

  function go(goal) {
    pace.pause();
    show(goal);
    note();
  }

  function followAddress() {
    const [, noted] = location.hash.match(/^#step=(\d+)$/) ?? [];
    pace.pause();
    show(Number(noted ?? (frames[last].rule ? last : 0)));
  }

  const actions = {
    first: () => go(0),
    back: () => go(at - 1),
    play: () => pace.toggle(),
    next: () => go(at + 1),
    last: () => go(last),
  };
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  rows.forEach((row, n) => row.addEventListener("click", () => go(n)));
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    const isTaken = isForControl(event, event.key === " " ? "button, select" : "select");
    if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    takeKey(event);
    actions[keys[event.key]]();
  });
  addEventListener("hashchange", followAddress);
  addEventListener("pageshow", () => (slider.value = at));
  followAddress();
}

const finding = byId("finding").firstChild;
write(byId("finding"), finding.data);
finding.remove();
if (frames.length) start();
