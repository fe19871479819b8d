// The drawings of the cards. A card is 100 units by 140, and its top 34 say which it is.

export const RANKS = "A23456789TJQK", SUITS = "CDHS", FACE_DOWN = "?";
export const BLANK = "??"; // A card that shows, but whose name the player has not given.
export const isRed = (suit) => "DH".includes(suit);

const ring = (x, y, rx, ry) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

// Strokes 24 units high, so that no font has a say in how a card looks.
const FIGURES = {
  A: "M0 24L9.5 0L19 24M3.5 17H15.5",
  2: "M1 6C1.5-2 16.5-2 16.5 6.5C16.5 13 3 16 1 24H17.5",
  3: "M2 0H16L8 9.5C20 8.5 20 24.5 8.5 24.3Q3.5 24.3 1 20.5",
  4: "M13.5 24V0L0 17H18.5",
  5: "M16 0H3.5L2 11C8 7 17 9 17 16.3C17 25.5 4.5 26.5 1 20.5",
  6: `M14 0C6-.5 1 6 1 16${ring(9, 16.5, 8, 7.7)}`,
  7: "M1 0H17Q9 11 6.5 24",
  8: ring(9, 5.3, 6.6, 5.5) + ring(9, 17.6, 8, 6.7),
  9: `M4 24C12 24.5 17 18 17 8${ring(9, 7.5, 8, 7.7)}`,
  T: `M0 4L5 0V24${ring(21.5, 12, 7.5, 12.2)}`,
  J: "M7 0H14V16.5C14 26.5 1 26.5 1 18",
  Q: `${ring(10, 12, 10, 12.2)}M11 16L21 25`,
  "?": "M1 5C2-2 16-2 16 6C16 11 8.5 11 8.5 16M8.5 23.5v.5",
  K: "M1.5 0V24M17 0L1.5 15M7.5 10L18 24",
};

// The pips of the ranks 2 to 10: the heights of the pairs, and of the single ones, from -1 to 1.
const PIPS = {
  2: [[], [-0.8, 0.8]],
  3: [[], [-1, 0, 1]],
  4: [[-0.8, 0.8], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [[-1, 0, 1], [-0.5, 0.5]],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  T: [[-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]],
};

const GOLD = "#e8b73c", SKIN = "#fbe3c6", LINEN = "#fffdf6";
const lattice = Array.from({ length: 24 }, (_, n) => `M${23 + 18 * (n % 4)} ${10 + 20 * (n >> 2)}l9 10-9 10-9-10z`);

// Each suit is 20 units across, around the origin.
const DRAWINGS = `<svg class="drawings" aria-hidden="true"><defs>
<path id="suit-C" d="M-1.7-1.6A4.4 4.4 0 1 1 1.7-1.6L2.4-.3A4.4 4.4 0 1 1 1.3 3.6L.8 2.6Q1 8 3.6 10H-3.6Q-1 8-.8 2.6L-1.3 3.6A4.4 4.4 0 1 1-2.4-.3Z"/>
<path id="suit-D" d="M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z"/>
<path id="suit-H" d="M0 10C-2.5 5.5-9.5 1-9.5-4.5C-9.5-10.5-1.5-11.5 0-5C1.5-11.5 9.5-10.5 9.5-4.5C9.5 1 2.5 5.5 0 10Z"/>
<path id="suit-S" d="M0-10C2.5-5.5 9-2.5 9 2.3C9 7 3.2 8 1 4.4Q1.4 8.6 4 10H-4Q-1.4 8.6-1 4.4C-3.2 8-9 7-9 2.3C-9-2.5-2.5-5.5 0-10Z"/>
<rect id="niche" x="8" y="39" width="84" height="93" rx="5" fill="#f6edd5" stroke="#d9c590"/>
<path id="robe" d="M15 132C15 113 28 105 41 102H59C72 105 85 113 85 132Z" fill="currentColor"/>
<g id="head"><path d="M44 92V104Q50 110 56 104V92Z" fill="${SKIN}"/><ellipse cx="50" cy="81" rx="13" ry="16" fill="${SKIN}"/>
  <path d="M41.5 76.5q3-2 6 0M52.5 76.5q3-2 6 0M50 80l-1.5 6h3" fill="none"/><path d="M44.5 80v.5M55.5 80v.5" stroke-width="2.6"/></g>
<g id="court-J"><use href="#niche"/><path d="M19 126V56" stroke="#7a5228" stroke-width="2.5"/><path d="M19 43l4.5 11-4.5 6-4.5-6z" fill="#cfd6dd"/>
  <use href="#robe"/><path d="M27 108L60 132H73L35 104Z" fill="${GOLD}"/><path d="M35 68C29 82 31 94 38 95H62C69 94 71 82 65 68Z" fill="#a8642c"/>
  <use href="#head"/><path d="M46 90q4 3 8 0" fill="none"/><path d="M42 100L50 107L41 113L35 104ZM58 100L50 107L59 113L65 104Z" fill="${LINEN}"/>
  <path d="M58 60C62 46 75 43 86 46C80 55 72 61 58 60Z" fill="${GOLD}"/><path d="M33 69C25 56 44 51 56 54C70 56 73 63 67 69Z" fill="currentColor"/>
  <rect x="34" y="66" width="32" height="5.5" rx="2.5" fill="${GOLD}"/></g>
<g id="court-Q"><use href="#niche"/><path d="M50 61C28 61 34 88 26 106Q50 120 74 106C66 88 72 61 50 61Z" fill="#c9873a"/>
  <use href="#robe"/><path d="M35 104Q50 134 65 104L58 102H42Z" fill="${GOLD}"/><path d="M41 102Q50 122 59 102Z" fill="${SKIN}"/><use href="#head"/>
  <path d="M36 80Q36 63 50 63T64 80Q56 74 50 67Q44 74 36 80Z" fill="#c9873a"/><path d="M46 90q4-2 8 0q-4 4-8 0z" fill="#c4302b" stroke="none"/>
  <path d="M38 66L34 52Q43 59 50 47Q57 59 66 52L62 66Q50 62 38 66Z" fill="${GOLD}"/>
  <path d="${ring(34, 51, 2.2, 2.2) + ring(50, 46, 2.2, 2.2) + ring(66, 51, 2.2, 2.2)}" fill="${LINEN}"/>
  <path d="M21 116Q17 104 18 92" fill="none" stroke="#2f7d46" stroke-width="2"/><path d="M12 81l3.5 3 2.5-5 2.5 5 3.5-3c1 15-13 15-12 0z" fill="#c4302b"/></g>
<g id="court-K"><use href="#niche"/><path d="M78.5 104V52L81.5 45L84.5 52V104Z" fill="#cfd6dd"/><path d="M74 103h15v4h-5.5v14h-4v-14H74z" fill="${GOLD}"/>
  <use href="#robe"/><path d="M27 108L44 132H56L73 108L59 102H41Z" fill="${LINEN}"/><path d="M36 110v3M43 119v3M50 125v3M57 119v3M64 110v3" stroke-width="2"/>
  <path d="M35 68C30 80 29 94 37 97H63C71 94 70 80 65 68Z" fill="#dcdad4"/><use href="#head"/>
  <path d="M37 84Q37 104 50 113Q63 104 63 84Q59 92 50 87Q41 92 37 84Z" fill="#dcdad4"/><path d="M43 94q4 0 7-3q3 3 7 0M47.5 96h5" fill="none"/>
  <path d="M35 70L31 49L41 58L50 44L59 58L69 49L65 70Z" fill="${GOLD}"/><path d="M50 59l3 4-3 4-3-4z" fill="currentColor"/></g>
<g id="card-back"><rect x="5" y="5" width="90" height="130" rx="5" fill="currentColor"/>
  <path d="${lattice.join("")}" fill="#fff" opacity=".16"/><rect x="9.5" y="9.5" width="81" height="121" rx="3" fill="none" stroke="#fff" opacity=".5"/>
  <circle cx="50" cy="70" r="17" fill="currentColor" stroke="${GOLD}" stroke-width="2"/>
  <path d="M42 70l6 6 11-12" fill="none" stroke="${GOLD}" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/></g>
</defs></svg>`;

const drawings = document.body.appendChild(new DOMParser().parseFromString(DRAWINGS, "text/html").body.firstChild);

export function drawn(parent, tag, attributes = {}) {
  const element = document.createElementNS(drawings.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export function drawPip(parent, suit, x, y, scale, className = "") {
  drawn(parent, "use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${scale})`, class: className });
}

export const drawBlank = (parent) => drawn(parent, "svg", { viewBox: "0 0 100 140", "aria-hidden": true });

/** Makes the element show a card such as "TH", a blank, or a back. */
export function drawFace(element, name) {
  element.replaceChildren();
  const face = drawBlank(element), [rank, suit] = name;
  if (name === FACE_DOWN) {
    drawn(face, "use", { href: "#card-back", class: "back" });
    return;
  }
  face.classList.toggle("red", isRed(suit));
  drawn(face, "path", { class: "rank", d: FIGURES[rank], transform: "translate(9 7)" });
  if (name === BLANK) return;
  drawPip(face, suit, 79, 19, 1.25, "corner");
  drawPip(face, suit, 18, 52, 1.15, "corner edge");
  const middle = drawn(face, "g", { class: "middle" });
  if ("JQK".includes(rank)) {
    drawn(middle, "use", { href: `#court-${rank}`, class: "court" });
    return;
  }
  drawPip(middle, suit, 50, 85, 3.2, rank === "A" ? "" : "large");
  const [pairs, singles] = PIPS[rank] ?? [[], []], size = [1.3, 1.3, 1.25, 1.1, 0.98][pairs.length];
  const reach = pairs.length ? 32 : 29;
  for (const [x, heights] of [[27, pairs], [73, pairs], [50, singles]]) {
    for (const y of heights) drawPip(middle, suit, x, 85 + reach * y, y > 0 ? -size : size, "pip");
  }
}
