// Sentences on the page.

import { byId, write } from "./table-words.js";

export const sentence = (words) => words && words[0].toUpperCase() + words.slice(1) + (/[.!?]$/.test(words) ? "" : ".");

/** Makes an element say something, as text. `bad` is for a refusal. */
export function tell(element, words, { bad = false } = {}) {
  element.replaceChildren();
  element.classList.toggle("bad", bad);
  write(element, sentence(words));
}

/** The line under the table, which screen readers read out. */
export const say = (words, manner) => tell(byId("message"), words, manner);
