// Runs Surecell in Pyodide. The first message brings the files, and each later one a request.

import FILES from "./engine-files.js";

let tab;
let taken = 0; // The bytes that WebAssembly's memory has grown to.

self.onmessage = async ({ data }) => {
  try {
    const reply = tab ? tab.answer(data.text, reporter(data.lifeline)) : await load(data);
    self.postMessage({ reply, memory: taken });
  } catch (error) {
    console.error(error);
    self.postMessage({ fault: String(error?.message ?? error).trim().split("\n").pop() });
  }
};

async function load({ files, memory, searches }) {
  // Pyodide gets the files that the page has fetched, and no way to ask any host for more.
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
  capMemory(memory);
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => new URL(FILES[name].address, import.meta.url));
  const [{ loadPyodide }, module] = await Promise.all(scripts.map((address) => import(address)));
  const pyodide = await Promise.race([
    loadPyodide({
      indexURL: new URL(".", scripts[0]).href,
      createPyodideModule: module.default,
      env: { SURECELL_TAB_MEMORY: String(memory) },
    }),
    // Pyodide would wait for ever in a browser that cannot run it.
    WebAssembly.compileStreaming(self.fetch("pyodide.asm.wasm")).then(() => new Promise(() => {})),
  ]);
  pyodide.unpackArchive(await files["surecell.zip"].arrayBuffer(), "zip");
  const loaded = pyodide.pyimport("surecell.web.tab");
  if (searches) loaded.prepare_to_search();
  tab = loaded;
}

/** Searches keep to a limit of their own. This holds even if holes in the heap make that too generous. */
function capMemory(most) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const size = this.buffer.byteLength + pages * 65536;
    if (size > most) throw new RangeError("the tab has no more memory"); // In Python, a MemoryError.
    const before = grow.call(this, pages);
    taken = size;
    return before;
  };
}

/** Passes on progress, and says whether the reply is still wanted. */
function reporter(lifeline) {
  return (stage, done, total) => {
    self.postMessage({ progress: { stage, done: Number(done), total: Number(total) } });
    if (!lifeline) return true;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", lifeline, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    }
  };
}
