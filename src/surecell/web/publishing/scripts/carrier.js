// Carries requests to Python in workers: one for play, and one for each search, which so holds up nothing.

import FILES from "./engine-files.js";

const MIB = 2 ** 20;
// A browser ends a tab that takes too much, and says nothing first. Only some tell the device's gigabytes.
const GIGABYTES = navigator.deviceMemory ?? (matchMedia("(pointer: coarse)").matches ? 3 : 8);
const MEMORY = Math.min(Math.max(GIGABYTES * 128, 128), 2047) * MIB;
const WORTH_FREEING = 256 * MIB; // WebAssembly gives memory back only when its worker ends.
const MILLISECONDS_TO_STOP = 2000;

let files, player, idle; // `idle` is ready for the next search.

export async function start(onProgress) {
  if (typeof WebAssembly === "undefined") throw new Error("This page needs WebAssembly, which is turned off.");
  files = await fetchFiles(onProgress);
  onProgress({ words: "Starting Surecell", done: 0, total: 0 });
  player = new Python({ searches: false });
  await player.ready;
  // Not before: on two cores, starting both at once keeps the player waiting.
  idle = new Python({ searches: true });
  // It is not there without HTTPS, and may be refused. The page then works as well, but only online.
  navigator.serviceWorker?.register(new URL("../service-worker.js", import.meta.url)).catch(console.warn);
}

/** Resolves once the service worker has kept every file. */
export const offline = () => navigator.serviceWorker?.ready ?? new Promise(() => {});

export async function carry(text, { long, onProgress, signal }) {
  if (!long) {
    if (player.hasEnded) player = new Python({ searches: false });
    return player.ask(text, onProgress);
  }
  const searcher = idle && !idle.hasEnded ? idle : new Python({ searches: true });
  idle = null;
  try {
    return await search(searcher, text, onProgress, signal);
  } finally {
    if (idle || searcher.memory > WORTH_FREEING) searcher.end();
    idle ??= searcher.hasEnded ? new Python({ searches: true }) : searcher;
  }
}

async function search(searcher, text, onProgress, signal) {
  await searcher.ready;
  signal.throwIfAborted();
  // A busy worker hears no message, and shared memory needs headers that a plain host does not send.
  // But the worker can look whether this address is still there.
  const lifeline = URL.createObjectURL(new Blob());
  let lastResort;
  const cancel = () => {
    URL.revokeObjectURL(lifeline);
    lastResort = setTimeout(() => searcher.end(signal.reason), MILLISECONDS_TO_STOP);
  };
  signal.addEventListener("abort", cancel);
  try {
    return await searcher.ask(text, onProgress, lifeline);
  } finally {
    signal.removeEventListener("abort", cancel);
    clearTimeout(lastResort);
    URL.revokeObjectURL(lifeline);
  }
}

/** All but the scripts, each with the type that the host may not have given it. */
async function fetchFiles(onProgress) {
  const wanted = Object.entries(FILES).filter(([name]) => !name.endsWith(".js"));
  const total = wanted.reduce((sum, [, { size }]) => sum + size, 0);
  let done = 0;
  const fetchFile = async ([name, { address, size }]) => {
    const parts = [];
    try {
      const reader = (await fetch(new URL(address, import.meta.url))).body.getReader();
      for (let part; !(part = await reader.read()).done; ) {
        parts.push(part.value);
        onProgress({ words: "Fetching Surecell", done: Math.min((done += part.value.length), total), total });
      }
    } catch (error) {
      console.warn(error);
    }
    const file = new Blob(parts, { type: name.endsWith(".wasm") ? "application/wasm" : "" });
    if (file.size !== size) throw new Error(`Part of it did not arrive whole (${name}).`);
    return [name, file];
  };
  return Object.fromEntries(await Promise.all(wanted.map(fetchFile)));
}

/** A worker, which answers in the order that it was asked. */
class Python {
  hasEnded = false;
  memory = 0;
  #waiting = [];
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

  constructor({ searches }) {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.end(new Error(`Surecell stopped: ${message ?? "it did not load"}.`));
    this.ready = this.#send({ files, memory: MEMORY, searches });
    this.ready.catch(() => {}); // Whoever asks will be told.
  }

  async ask(text, onProgress, lifeline) {
    await this.ready;
    return JSON.parse((await this.#send({ text, lifeline }, onProgress)) ?? "null");
  }

  end(reason) {
    this.hasEnded = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #send(message, onProgress) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, onProgress });
      this.#worker.postMessage(message);
    });
  }

  #hear({ progress, fault, reply, memory }) {
    if (this.hasEnded) return;
    if (progress) return this.#waiting[0].onProgress(progress);
    if (fault) return this.end(new Error(`Surecell stopped: ${fault}`));
    this.memory = memory;
    this.#waiting.shift().resolve(reply);
  }
}
