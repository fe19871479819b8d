// What this browser remembers. It may be set to refuse storage; things then last until the page is left.

function withStorage(action) {
  try {
    return action(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException || error instanceof SyntaxError)) throw error;
  }
}

export const stored = (name) => withStorage((storage) => JSON.parse(storage.getItem(`surecell-${name}`)));
export const store = (name, value) => withStorage((storage) => storage.setItem(`surecell-${name}`, JSON.stringify(value)));

/** Keeps a property of a control, as the player sets it. */
export function remember(input, property) {
  input[property] = stored(input.id) ?? input[property];
  for (const kind of ["input", "change"]) input.addEventListener(kind, () => store(input.id, input[property]));
}
