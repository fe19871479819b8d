// Loads the page. It imports nothing beforehand, so that it can tell of any part that fails to arrive.

const [words, progress, retry] = ["loading-words", "loading-progress", "retry"].map((id) => document.getElementById(id));

const missing = () => {
  throw new Error("Part of it did not arrive");
};

retry.addEventListener("click", () => location.reload());
document.getElementById("loading-advice").hidden = true;
try {
  const { display, backgroundColor } = getComputedStyle(document.body); // One from each style sheet.
  if (display !== "grid" || backgroundColor === "rgba(0, 0, 0, 0)") missing();
  await (await import("./starting.js").catch(missing)).startPage();
} catch (error) {
  Object.assign(words, { className: "bad", textContent: `The page could not start. ${error.message.replace(/\.?$/, ".")}` });
  progress.hidden = true;
  retry.hidden = false;
}
