// The page's one way to Surecell. A carrier takes each request to Python and brings the reply back.
// `surecell play` serves the carrier that uses loopback, and `surecell site` puts Pyodide's in its place.

import * as carrier from "./carrier.js";

export const LARGEST_REQUEST = 128 * 2 ** 20; // Bytes of JSON. serving.py says the same.

let started;

/** Resolves when short requests can be answered. Progress is {words, done, total}. */
export function start({ onProgress = () => {} } = {}) {
  started ??= carrier.start(onProgress).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

/**
 * The reply to a request. A `long` one holds up no short one, and its progress is {stage, done, total}.
 * Those with the same value of `long` take turns.
 * Rejects with the signal's reason as soon as that is aborted, or with an Error that is fit to show.
 */
export async function ask(request, { long = false, onProgress = () => {}, signal } = {}) {
  signal ??= new AbortController().signal;
  signal.throwIfAborted();
  const text = JSON.stringify(request);
  if (text.length > LARGEST_REQUEST) throw new Error("That is too large for this page. The command line takes more.");
  const report = (progress) => signal.aborted || onProgress(progress);
  const carry = () => {
    signal.throwIfAborted();
    return carrier.carry(text, { long, onProgress: report, signal });
  };
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    start()
      .then(() => (long ? inTurn(long, carry) : carry()))
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

const latest = new Map();

function inTurn(lane, work) {
  latest.set(lane, (latest.get(lane) ?? Promise.resolve()).then(work, work));
  return latest.get(lane);
}
