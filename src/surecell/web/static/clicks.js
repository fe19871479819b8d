// A double click is one click, unless its button is still there and may be pressed again and again, as Undo may.
// Else the second would go to whatever the first has put in that place, such as Cancel.

let first = null;

function isSpent(button) {
  const dialog = document.querySelector("dialog[open]");
  return button.matches(".once") || !button.checkVisibility() || (dialog && !dialog.contains(button));
}

addEventListener("click", (event) => {
  if (event.detail > 1 && first && isSpent(first)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) first = event.target.closest("button");
}, true);
