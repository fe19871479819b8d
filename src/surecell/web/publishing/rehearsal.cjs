// node rehearsal.cjs FOLDER MODULE...: runs rehearsal.py in the Pyodide of FOLDER, which it sees as /build.

const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const [folder, ...modules] = process.argv.slice(2);
globalThis.require = require; // Or Pyodide would import a package for sockets, which nothing here uses.

async function rehearse() {
  const { loadPyodide } = require(join(folder, "pyodide", "pyodide.js"));
  const env = { SURECELL_TAB_MEMORY: String(2 ** 30), PYTHONHASHSEED: "0" };
  const pyodide = await loadPyodide({ indexURL: join(folder, "pyodide"), env });
  pyodide.FS.mkdir("/build");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, "/build");
  pyodide.runPython(readFileSync(join(__dirname, "rehearsal.py"), "utf8"));
  pyodide.globals.get("rehearse")(pyodide.toPy(modules));
}

rehearse().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
