// Requests, with every failure as an Error whose message is fit to show. web/replies answers them.

import * as engine from "./engine.js";
import { counted } from "./table-words.js";
import { sentence } from "./words.js";

export async function ask(request, manner) {
  const reply = await engine.ask(request, manner);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** A search or a check, which shows its progress and a way to cancel it. It runs one request at a time. */
export class Work {
  #controller = null;

  constructor(element, onChange = () => {}) {
    Object.assign(this, { element, onChange });
    element.querySelector("button").addEventListener("click", () => this.cancel());
  }

  get isUnderWay() {
    return this.#controller !== null;
  }

  /** The reply, or null if it was cancelled. */
  async run(request) {
    this.cancel();
    const controller = new AbortController(), { signal } = controller;
    this.#showProgress({ stage: "starting" });
    this.#set(controller);
    try {
      const reply = await ask(request, { long: this, signal, onProgress: (progress) => this.#showProgress(progress) });
      return signal.aborted ? null : reply;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      if (this.#controller === controller) this.#set(null);
    }
  }

  cancel() {
    this.#controller?.abort();
    if (this.#controller) this.#set(null);
  }

  #set(controller) {
    this.#controller = controller;
    this.element.hidden = !controller;
    this.onChange();
  }

  #showProgress({ stage, done = 0, total = 0 }) {
    showShare(this.element.querySelector("progress"), done, total);
    const count = total ? `${done.toLocaleString("en")} of ${counted(total, "position")}` : counted(done, "position");
    const words = sentence(stage).slice(0, -1) + (done ? `: ${count}` : "");
    this.element.querySelector("small").textContent = words;
  }
}

export function showShare(bar, done, total) {
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}
