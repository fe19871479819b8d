// The game on the table. `game.view` is Python's latest word on it, and the address always names that view.

import { ask } from "./asking.js";
import { store } from "./storage.js";
import { byId } from "./table-words.js";
import { Table, wantsMotion } from "./table.js";
import { say } from "./words.js";

const AUTOPLAY_PAUSE = 150; // Milliseconds.
const OURS = "surecell"; // The state of each entry of the browser's history that the page has shown.

export const table = new Table(byId("table"), { playable: true });

class Game extends EventTarget {
  view = null;
  isSettled = false; // The table shows the view, and no step of autoplay on the way to it.
  #queue = Promise.resolve();
  #waiting = 0;
  #passing = null;

  /** `listener` hears of each new view, with the one before, how it came about, and whether its game `isNew`. */
  onView(listener) {
    this.addEventListener("view", ({ detail }) => listener(this.view, detail));
  }

  /**
   * Asks for another view, once every earlier change is done. `requestFor(view)` may give null for none.
   * Resolves to whether the view changed; if not, the cause has been said, or given to `onFault`.
   */
  change(requestFor, { onFault = (words) => say(words, { bad: true }), ...manner } = {}) {
    this.#count(1);
    this.#queue = this.#queue.then(async () => {
      try {
        const request = requestFor(this.view), reply = request && (await ask(request));
        if (reply?.refused) throw new Error(reply.refused);
        if (reply) this.#take(reply, manner);
        return Boolean(reply);
      } catch (error) {
        onFault(error.message);
        return false;
      } finally {
        this.#count(-1);
      }
    });
    return this.#queue;
  }

  /** Resolves once every earlier change is done. */
  turn() {
    return this.change(() => null);
  }

  open(place, manner) {
    return this.change(() => ({ do: "show", place }), manner);
  }

  /** Goes to the move whose number `goalFor(view)` gives, if there is one. */
  wind(goalFor, manner) {
    return this.change((view) => {
      const at = goalFor(view);
      return at >= 0 && at <= view.goes.length && at !== view.at ? { do: "show", place: view.place, at } : null;
    }, manner);
  }

  /** Ends autoplay's display at once. */
  settle() {
    if (this.#passing === null) return;
    clearTimeout(this.#passing);
    this.#pass([]);
  }

  /** Writes the address. `kind` is "push" for a step that Back takes back, or "replace". */
  record(kind) {
    const address = `#${this.view.place}`;
    try {
      if (location.hash !== address) history[`${kind}State`](OURS, "", address);
    } catch {
      location.replace(address); // Safari allows only so many changes of state a minute.
    }
  }

  #count(more) {
    this.#waiting += more;
    if (this.view) document.body.dataset.state = this.#waiting ? "busy" : "ready";
  }

  // `history` is as for `record`, or "keep".
  #take(view, { history: kind = "push", by = "jump" }) {
    const before = this.view, isNew = by !== "fill" && view.start !== before?.start;
    Object.assign(this, { view, isSettled: false });
    if (kind !== "keep") this.record(kind);
    else if (!history.state) history.replaceState(OURS, "");
    store("place", view.place);
    document.title = `${view.title} · Surecell`;
    byId("title").textContent = view.title;
    clearTimeout(this.#passing);
    if (isNew) table.setUp(view.layout);
    table.relabel(view.labels);
    table.element.classList.toggle("spent", !view.legal.some((move) => move.from === "stock"));
    say("");
    this.dispatchEvent(new CustomEvent("view", { detail: { before, by, isNew } }));
    this.#pass(wantsMotion() ? (view.passing ?? []) : []);
  }

  #pass([piles, ...later]) {
    table.show(piles ?? this.view.piles);
    this.#passing = piles ? setTimeout(() => this.#pass(later), AUTOPLAY_PAUSE) : null;
    this.isSettled = !piles;
    if (!piles) this.dispatchEvent(new Event("settled"));
  }
}

export const game = new Game();
