// The 52 cards as buttons. They are one stop of the Tab key, and the arrows go from one to the next.

import { RANKS, SUITS } from "./table-faces.js";
import { added, write } from "./table-words.js";

export class Deck {
  constructor(element, onCard) {
    this.buttons = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => {
      const button = Object.assign(added(element, "button"), { value: rank + suit, tabIndex: element.children.length > 1 ? -1 : 0 });
      write(button, button.value);
      button.addEventListener("click", () => onCard(button.value));
      return button;
    }));
    element.addEventListener("keydown", (event) => this.#steer(event));
  }

  /** The other cards are dimmed. They can still be pressed, to hear why. */
  offer(cards) {
    for (const button of this.buttons) button.setAttribute("aria-disabled", !cards.includes(button.value));
  }

  #steer(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length }[event.key], { buttons } = this;
    const next = step && buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
    if (!next) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }
}
