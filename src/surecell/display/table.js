// The table: it lays out the piles that Python describes (table.py), and moves the cards between them.
// It knows no rules. A face-down card has no name here, so none can reach the document.

import { FACE_DOWN, drawBlank, drawFace, drawPip, drawn } from "./table-faces.js";
import { SPREAD, TALL, layOut } from "./table-layout.js";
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
  setUp({ places, depth }) {
    Object.assign(this, { places, depth, isFresh: true });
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
    if (place.kind === "stock" && this.places.some((each) => each.kind === "waste")) {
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
    const inSight = ["column", "stock"].includes(place.kind) ? cards : cards.slice(-(place.spread ?? 1));
    element.setAttribute("aria-label", `${place.name}: ${spokenPile(inSight.map((card) => card.name))}`);
    if (place.kind === "stock") element.lastChild.textContent = `${place.label} ${cards.length}`;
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
    const { card: width, spots, height } = layOut(this.places, this.depth, clientWidth, clientHeight, covered);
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
        card.element.style.translate = `${card.x}px ${card.y}px`;
        card.element.style.zIndex = 1 + n + (card.flies ? IN_FLIGHT : 0);
        card.element.classList.toggle("buried", place.kind !== "column" && n < firstSpread - 1);
        card.element.classList.toggle("spread", place.spread > 1 && n < cards.length - 1);
      });
      const box = { left: spot.x, top: spot.y, width: x - spot.x + width, height: y - spot.y + TALL * width };
      for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
      this.piles.get(id).reach = { ...box, height: (spot.space ?? 0) + TALL * width };
    }
  }

  /** The last `count` cards of a place, or all. */
  cardsAt(id, count = Infinity) {
    return count ? this.piles.get(id).cards.slice(-count) : [];
  }

  /** The place of an element of the table, and how many cards lie from it on; none for the pile itself. */
  locate(target) {
    for (const [id, { cards, element }] of this.piles) {
      const n = cards.findIndex((card) => card.element.contains(target));
      if (n >= 0 || element.contains(target)) return { id, count: n < 0 ? 0 : cards.length - n };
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

  /** Scrolls a table that is too tall, so that the last card of a place is in sight. */
  reveal(id) {
    const { element } = this, y = this.cardsAt(id, 1)[0]?.y ?? this.piles.get(id).reach.top;
    const bottom = y + TALL * parseFloat(this.cloth.style.getPropertyValue("--card")) + 8;
    element.scrollTop = Math.max(Math.min(element.scrollTop, y - 20), bottom - element.clientHeight);
  }
}
