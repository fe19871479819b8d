// The table: it lays out the piles that Python describes (table.py), and moves the cards between them.
// It knows no rules. A face-down card has no name here, so none can reach the document.

import { FACE_DOWN, drawBlank, drawFace, drawPip, drawn } from "./table-faces.js";
import { SPREAD, TALL, fans, layOut } from "./table-layout.js";
import { added, spokenPile } from "./table-words.js";

const IN_FLIGHT = 200, SMALL = 58;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Table {
  /** With `playable`, each pile is a button. */
  constructor(element, { playable = false } = {}) {
    Object.assign(this, { element, playable, cloth: added(element, "div", "cloth"), piles: new Map() });
    element.classList.add("table");
    new ResizeObserver(() => this.#atOnce(() => this.arrange())).observe(element);
  }

  /** Clears the table for a game with these places. */
  setUp({ places, depth, open = false }) {
    Object.assign(this, { places, depth, open, isFresh: true, screen: null });
    this.cloth.replaceChildren();
    this.piles = new Map(places.map((place) => [place.id, { place, cards: [], element: this.#slotFor(place) }]));
  }

  #slotFor(place) {
    const element = added(this.cloth, this.playable ? "button" : "div", `pile ${place.kind}`);
    element.dataset.place = place.id;
    if (this.playable) element.type = "button";
    else element.setAttribute("role", "img");
    const slot = drawBlank(added(element, "span", "slot"));
    if (place.suit) drawPip(slot, place.suit, 50, 70, 2.4);
    if (place.kind === "stock" && !this.open && this.places.some((each) => each.kind === "waste")) {
      drawn(slot, "path", { class: "again", d: "M70 58A23 23 0 1 0 73 72M72 42V59H55" });
    }
    added(element, "span", "label", place.label);
    return element;
  }

  /** Shows piles such as {"column 1": "? 7H"}. Cards that were elsewhere fly from there. */
  show(piles) {
    const loose = [], gaps = [];
    for (const [id, pile] of this.piles) {
      const names = piles[id]?.split(" ") ?? [];
      const differs = (card, n) => n >= names.length || ![card.name, names[n]].includes(FACE_DOWN) && card.name !== names[n];
      const first = pile.cards.findIndex(differs);
      if (first >= 0) loose.push(...pile.cards.splice(first));
      pile.cards.forEach((card, n) => this.#turn(Object.assign(card, { flies: false }), names[n]));
      names.forEach((name, n) => n >= pile.cards.length && gaps.push({ pile, n, name }));
    }
    const fill = (gap, n) => {
      const card = n < 0 ? { element: added(this.cloth, "div", "card") } : loose.splice(n, 1)[0];
      gap.pile.cards[gap.n] = this.#turn(Object.assign(card, { flies: n >= 0 }), gap.name);
      card.element.classList.remove("dragged");
    };
    for (const gap of gaps) {
      const same = loose.findIndex((card) => card.name === gap.name);
      if (same >= 0) fill(gap, same);
    }
    for (const gap of gaps) if (!gap.pile.cards[gap.n]) fill(gap, loose.length - 1);
    for (const card of loose) card.element.remove();
    for (const pile of this.piles.values()) this.#describe(pile);
    if (this.isFresh) this.#atOnce(() => this.arrange());
    else this.arrange();
    this.isFresh = false;
  }

  /** Takes labels such as {"waste": "Last pass"}. */
  relabel(labels) {
    for (const [id, words] of Object.entries(labels)) this.piles.get(id).element.lastChild.textContent = words;
  }

  #turn(card, name) {
    if (card.name === name) return card;
    const { element } = card;
    drawFace(element, name);
    if (card.name && wantsMotion()) element.firstChild.animate({ scale: ["0.1 1", "1 1"], opacity: [0, 1] }, 180);
    if (name === FACE_DOWN) delete element.dataset.card;
    else element.dataset.card = name;
    return Object.assign(card, { name });
  }

  #describe({ place, cards, element }) {
    const inSight = fans(place) || place.counted ? cards : cards.slice(-(place.spread ?? 1));
    element.setAttribute("aria-label", `${place.name}: ${spokenPile(inSight.map((card) => card.name))}`);
    if (place.counted) element.lastChild.textContent = `${place.label} ${cards.length}`;
  }

  #atOnce(change) {
    this.cloth.classList.add("still");
    change();
    this.cloth.getBoundingClientRect(); // So that the change is made before the cards may glide again.
    this.cloth.classList.remove("still");
  }

  /** Puts every card where it belongs. */
  arrange() {
    const { clientWidth, clientHeight } = this.element;
    if (!this.piles.size || !clientWidth) return;
    const covered = ({ id }) => {
      const under = this.cardsAt(id).slice(0, -1), down = under.filter((card) => card.name === FACE_DOWN).length;
      return [down, under.length - down];
    };
    // A long message takes some of the table's height for a while. The cards keep their size meanwhile.
    const screen = `${innerWidth} ${innerHeight}`;
    this.plannedHeight = screen === this.screen ? Math.max(this.plannedHeight, clientHeight) : clientHeight;
    this.screen = screen;
    const { card: width, spots, height } = layOut(this, clientWidth, clientHeight, covered);
    this.cardWidth = width;
    this.cloth.style.setProperty("--card", `${width}px`);
    this.cloth.style.height = `${height}px`;
    this.cloth.classList.toggle("small", width < SMALL);
    this.cloth.classList.toggle("tall", height > clientHeight);
    for (const [id, { place, cards, element }] of this.piles) {
      const spot = spots.get(id), firstSpread = Math.max(cards.length - (place.spread ?? 1), 0);
      let { x, y } = spot;
      cards.forEach((card, n) => {
        if (n) y += cards[n - 1].name === FACE_DOWN ? spot.back : spot.fan;
        if (n > firstSpread) x += SPREAD * width;
        Object.assign(card, { x: Math.round(x), y: Math.round(y) });
        if (card.element.classList.contains("dragged")) return;
        card.element.style.translate = `${card.x}px ${card.y}px`;
        card.element.style.zIndex = 1 + n + (card.flies ? IN_FLIGHT : 0);
        card.element.classList.toggle("buried", !fans(place) && n < firstSpread - 1);
        card.element.classList.toggle("spread", place.spread > 1 && n < cards.length - 1);
      });
      const box = { left: spot.x, top: spot.y, width: x - spot.x + width, height: y - spot.y + TALL * width };
      for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
      Object.assign(this.piles.get(id), { box, reach: { ...box, height: (spot.space ?? 0) + TALL * width } });
    }
  }

  /** The last `count` cards of a place, or all. */
  cardsAt(id, count = Infinity) {
    return count ? this.piles.get(id).cards.slice(-count) : [];
  }

  /**
   * The place under a pointer, and the row of its card there, from the most buried; or null.
   * It goes by where the cards belong, so one that is flying past takes no tap.
   */
  spotAt({ clientX, clientY }) {
    const cloth = this.cloth.getBoundingClientRect(), x = clientX - cloth.left, y = clientY - cloth.top;
    const isIn = (left, top, width, height) => x >= left && x <= left + width && y >= top && y <= top + height;
    for (const [id, { cards, box }] of this.piles) {
      const row = cards.findLastIndex((card) => isIn(card.x, card.y, this.cardWidth, TALL * this.cardWidth));
      if (isIn(box.left, box.top, box.width, box.height)) return { id, row: Math.max(row, 0) };
    }
    return null;
  }

  /**
   * Gives a class to some cards, and to no others. Each end is [id, count] for the last cards of a place,
   * or [id, count, few] for the first few of those. If that is no card, the place gets the class.
   */
  highlight(className, ends) {
    for (const element of this.cloth.querySelectorAll(`.${className}`)) element.classList.remove(className);
    for (const [id, count, few] of ends) {
      const cards = this.cardsAt(id, count).slice(0, few);
      for (const { element } of cards.length ? cards : [this.piles.get(id)]) element.classList.add(className);
    }
  }

  /** Scrolls a table that is too tall, so that these ends of places are in sight; if not all fit, the first. */
  reveal(ends) {
    if (ends.length) this.arrange(); // Its height may just have changed.
    for (const [id, count, few] of ends.toReversed()) {
      const cards = this.cardsAt(id, count).slice(0, few), { top } = this.piles.get(id).box, { element } = this;
      const bottom = (cards.at(-1)?.y ?? top) + TALL * this.cardWidth + 8;
      element.scrollTop = Math.min(Math.max(element.scrollTop, bottom - element.clientHeight), (cards[0]?.y ?? top) - 20);
    }
  }
}
