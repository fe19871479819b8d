// Carries requests to `surecell play`. Hanging up is what cancels a search.

export async function start() {}

/** Resolves once the page would work without its host, which this one never does. */
export const offline = () => new Promise(() => {});

export async function carry(text, { onProgress, signal }) {
  for await (const line of linesOf(text, signal)) {
    const message = JSON.parse(line);
    if ("reply" in message) return message.reply;
    onProgress(message.progress);
  }
  throw new Error("Surecell stopped before it had answered. Its terminal may say why.");
}

async function* linesOf(body, signal) {
  const gone = () => {
    throw new Error("Surecell does not answer. Is “surecell play” still running?");
  };
  const response = await fetch(new URL("ask", import.meta.url), { method: "POST", body, signal }).catch(gone);
  if (!response.ok) throw new Error(await response.text().catch(gone));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let part; !(part = await reader.read().catch(gone)).done; ) {
    const lines = part.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop();
    yield* lines;
  }
}
