import { ask, start } from "./engine.js";

await start();
const view = await ask({ do: "show", place: location.hash });
document.getElementById("title").textContent = view.title ?? view.error;
const found = await ask({ do: "decide", place: location.hash }, { long: true });
document.getElementById("verdict").textContent = found.verdict ?? found.error;
