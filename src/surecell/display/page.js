// Lays out the frames that page.py wrote. Whatever comes from a user's file is only ever set as text.
"use strict";

const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent);
const last = frames.length - 1;

const RANKS = "A23456789TJQK", SUITS = "CDHS";
const SIGNS = { C: "♣", D: "♢", H: "♡", S: "♠" };
const PAUSE = 650; // Milliseconds between moves when playing.

// Lengths are in the units of a card's drawing.
const WIDTH = 100, HEIGHT = 145, PITCH = 112, FAN = 38, LABEL = 34, COLUMNS_TOP = HEIGHT + 2 * LABEL + 6;

// The pips of the ranks 2 to 10: the heights of the pairs, and of the single ones, from -1 to 1.
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [[-1, 0, 1], [-0.5, 0.5]],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  T: [[-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]],
};

const isRed = (suit) => "DH".includes(suit);
const cardsIn = (column) => (column ? column.split(" ") : []);

function drawn(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(byId("drawings").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function added(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function drawPip(parent, suit, x, y, scale, className = "") {
  drawn(parent, "use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${scale})`, class: className });
}

function drawBlank(className) {
  const blank = drawn(byId("board"), "svg", { class: className, viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  drawn(blank, "rect", { class: "face", width: WIDTH, height: HEIGHT, rx: 8 });
  return blank;
}

function drawCross(parent, x, y) {
  const cross = drawn(parent, "g", { class: "cross", transform: `translate(${x} ${y})` });
  drawn(cross, "circle", { r: 17 });
  drawn(cross, "path", { d: "M-7-7L7 7M7-7L-7 7" });
}

function drawCard(name) {
  const [rank, suit] = name, card = drawBlank(isRed(suit) ? "card red" : "card");
  card.dataset.card = name;
  const middle = drawn(card, "g", { transform: `translate(${WIDTH / 2} ${HEIGHT / 2})` });
  const isCourt = "JQK".includes(rank);
  if (isCourt) drawn(middle, "rect", { class: "frame", x: -33, y: -34, width: 66, height: 68, rx: 2 });
  for (const transform of ["rotate(0)", "rotate(180)"]) {
    const half = drawn(middle, "g", { transform });
    drawn(half, "text", { x: -43, y: -42, "font-size": 32, "letter-spacing": -2 }, rank === "T" ? "10" : rank);
    drawPip(half, suit, 29, -53, 1.25, "corner");
    if (isCourt) drawn(half, "use", { href: `#court-${rank}` });
  }
  if (rank === "A") drawPip(middle, suit, 0, 0, 2.6);
  const [pairs, singles] = PIPS[rank] ?? [[], []];
  const size = pairs.length < 4 ? 0.9 : 0.75;
  for (const [x, heights] of [[-21, pairs], [21, pairs], [0, singles]]) {
    for (const y of heights) drawPip(middle, suit, x, 24 * y, y > 0 ? -size : size);
  }
  drawCross(card, WIDTH / 2, HEIGHT / 2);
  return card;
}

class Board {
  constructor() {
    const { cells, columns } = frames[0];
    const deepest = frames.reduce((most, frame) => Math.max(most, ...frame.columns.map((c) => cardsIn(c).length)), 1);
    this.slotsAcross = Math.max(columns.length, cells.length + SUITS.length);
    this.across = this.slotsAcross * PITCH;
    this.down = COLUMNS_TOP + (deepest - 1) * FAN + HEIGHT;
    byId("board").style.setProperty("--across", this.across);
    byId("board").style.setProperty("--down", this.down);

    this.slots = new Map();
    const indent = (this.slotsAcross - columns.length) / 2;
    cells.forEach((_, n) => this.addSlot(`cell ${n + 1}`, `cell ${n + 1}`, n, LABEL));
    columns.forEach((_, n) => this.addSlot(`column ${n + 1}`, n + 1, indent + n, COLUMNS_TOP));
    [...SUITS].forEach((suit, n) => {
      const slot = this.addSlot(suit, "home", this.slotsAcross - SUITS.length + n, LABEL);
      drawPip(slot, suit, WIDTH / 2, HEIGHT / 2, 2.4);
    });
    const names = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    this.cards = new Map(names.map((name) => [name, drawCard(name)]));
  }

  addSlot(name, label, number, y) {
    const element = drawBlank("slot"), x = number * PITCH + (PITCH - WIDTH) / 2;
    element.dataset.place = name;
    drawn(element, "text", { x: WIDTH / 2, y: -10 }, label);
    drawCross(element, WIDTH / 2, HEIGHT / 2);
    this.slots.set(name, { element, x, y });
    this.put(element, x, y);
    return element;
  }

  put(element, x, y) {
    element.style.left = `${(100 * x) / this.across}%`;
    element.style.top = `${(100 * y) / this.down}%`;
  }

  show(frame) {
    const marked = frame.marked ?? [];
    const pile = (slot, names, fan) => {
      const { x, y } = this.slots.get(slot);
      names.forEach((name, depth) => {
        const card = this.cards.get(name), isMarked = marked.includes(name);
        this.put(card, x, y + depth * fan);
        // Cards that have just moved fly over the others; they always end up on top of their pile.
        card.style.zIndex = 1 + depth + (isMarked && !frame.rule ? 100 : 0);
        card.classList.toggle("marked", isMarked);
        card.classList.toggle("blamed", isMarked && Boolean(frame.rule));
      });
    };
    frame.cells.forEach((name, n) => pile(`cell ${n + 1}`, cardsIn(name), 0));
    frame.home.forEach((count, n) => pile(SUITS[n], [...RANKS.slice(0, count)].map((rank) => rank + SUITS[n]), 0));
    frame.columns.forEach((column, n) => pile(`column ${n + 1}`, cardsIn(column), FAN));
    for (const [name, { element }] of this.slots) element.classList.toggle("blamed", name === frame.gap);
    const home = frame.home.map((count, n) => (count ? RANKS[count - 1] + SUITS[n] : "")).filter(Boolean);
    const piles = [["Cells", frame.cells.join(" ").trim()], ["Home", home.join(" ")]];
    piles.push(...frame.columns.map((column, n) => [`Column ${n + 1}`, column]));
    byId("board").setAttribute("aria-label", piles.map(([place, cards]) => `${place}: ${cards || "empty"}.`).join(" "));
  }
}

// Appends words, with the names of cards as they are on the cards' faces.
function write(parent, words) {
  words.split(/\b([A2-9TJQK][CDHS])\b/).forEach((piece, n) => {
    if (n % 2) added(parent, "span", isRed(piece[1]) ? "red-suit" : "", piece[0].replace("T", "10") + SIGNS[piece[1]]);
    else parent.append(piece);
  });
}

function listMove(frame) {
  const button = added(added(byId("moves"), "li"), "button", frame.rule ? "bad" : "");
  button.tabIndex = -1; // The arrow keys go through the list.
  added(button, "span", "label", frame.rule ? `✗ ${frame.label}` : frame.label);
  const words = added(button, "span");
  if (frame.rule) {
    words.append(frame.words);
    write(added(words, "span", "rule"), frame.rule);
  } else write(words, frame.words);
  if (frame.written) added(words, "small", "", frame.written);
  return button;
}

function explain(frame) {
  const caption = byId("caption");
  caption.className = frame.rule ? "bad" : "";
  if (frame.rule) caption.textContent = `✗ Move ${frame.label} (${frame.words}) is illegal: `;
  else caption.textContent = frame.label && `Move ${frame.label}: `;
  write(caption, frame.rule ?? frame.words);
}

function start() {
  document.querySelector("main").hidden = false;
  const board = new Board(), rows = frames.map(listMove), list = byId("moves"), slider = byId("slider");
  let at = 0, timer = null;

  function show(goal) {
    rows[at].removeAttribute("aria-current");
    at = Math.min(Math.max(goal, 0), last);
    rows[at].setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would scroll the board off the screen.
    list.scrollTop = rows[at].offsetTop - (list.clientHeight - rows[at].offsetHeight) / 2;
    board.show(frames[at]);
    explain(frames[at]);
    slider.value = at;
    slider.setAttribute("aria-valuetext", byId("caption").textContent);
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === last);
    if (at === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function go(goal) {
    pause();
    show(goal);
  }

  function play() {
    if (timer !== null) return pause();
    timer = setInterval(() => show(at + 1), PAUSE);
    byId("play").textContent = "Pause";
    show(at === last ? 0 : at + 1);
  }

  const actions = { first: () => go(0), back: () => go(at - 1), play, next: () => go(at + 1), last: () => go(last) };
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  rows.forEach((row, n) => row.addEventListener("click", () => go(n)));
  slider.max = last;
  slider.addEventListener("input", () => go(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  // Firefox would also click the focused button when the space bar comes up.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

  show(frames[last].rule ? last : 0);
}

if (frames.length) start();
