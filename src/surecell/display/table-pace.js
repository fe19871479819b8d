// Playing moves one after another, at a speed that the viewer picks.

import { added } from "./table-words.js";

const PAUSE = 1400; // Milliseconds between moves at the speed 1.
const SPEEDS = [["¼×", 0.25], ["½×", 0.5], ["1×", 1], ["2×", 2], ["4×", 4], ["8×", 8]];

export class Pace {
  #timer = null;

  /** `step` plays a move, and says whether another follows. `onChange` hears whether it is playing. */
  constructor(select, step, onChange) {
    Object.assign(this, { select, step, onChange, run: null });
    for (const [label, speed] of SPEEDS) added(select, "option", "", label).value = speed;
    select.value = 1;
    select.addEventListener("change", () => this.#timer !== null && this.#wait(this.run));
  }

  #wait(run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#next(run), PAUSE / this.select.value);
  }

  async #next(run) {
    this.#timer = null;
    const isMore = await this.step();
    if (run !== this.run) return;
    if (isMore) this.#wait(run);
    else this.pause();
  }

  play() {
    this.pause();
    this.run = Symbol();
    this.onChange(true);
    this.#next(this.run);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = this.run = null;
    this.onChange(false);
  }

  toggle() {
    if (this.run) this.pause();
    else this.play();
  }
}
