// Cards in sentences. Whatever is given is only ever set as text.

import { BLANK, FACE_DOWN, drawn, isRed } from "./table-faces.js";

const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const byId = (id) => document.getElementById(id);

export function added(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const spoken = (name) => (name === BLANK ? "a blank" : `${RANK_NAMES[name[0]] ?? name[0]} of ${SUIT_NAMES[name[1]]}`);

export function spokenPile(names) {
  const up = names.filter((name) => name !== FACE_DOWN), down = names.length - up.length;
  return [...(down ? [`${down} face down`] : []), ...up.map(spoken)].join(", ") || "empty";
}

/** Appends words, with each card such as "TH" as it is on its face. */
export function write(parent, words) {
  words.split(/\b([A2-9TJQK][CDHS])\b/).forEach((piece, n) => {
    if (n % 2 === 0) return parent.append(piece);
    const card = added(parent, "span", isRed(piece[1]) ? "named red" : "named", piece[0].replace("T", "10"));
    const sign = drawn(card, "svg", { viewBox: "-11.5 -11.5 23 23", "aria-hidden": true });
    drawn(sign, "use", { href: `#suit-${piece[1]}`, class: "corner" });
    added(card, "span", "unseen", ` of ${SUIT_NAMES[piece[1]]}`);
  });
}

/** Highlights one row of a list as the current one. Not by scrollIntoView, which would scroll the page too. */
export function pointAt(list, row) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}
