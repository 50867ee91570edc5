// Explains one of the game's words when it is pointed at or tapped.
import { element } from "./toasts.js";

const MARGIN = 8;
const RESTING = 400;
const hint = element("div", { className: "hint" });
hint.setAttribute("aria-hidden", "true"); // A screen reader hears the term's own description.
let waiting;

function explain({ target }) {
  if (target === hint) return;
  const term = target.closest(".term");
  if (!term?.isConnected) return hint.remove();
  hint.textContent = term.getAttribute("aria-description");
  (term.closest("dialog") ?? document.body).append(hint);
  place(term.getBoundingClientRect());
}

function place({ left, top, bottom }) {
  const rightmost = document.documentElement.clientWidth - hint.offsetWidth - MARGIN;
  const fitsBelow = bottom + hint.offsetHeight + MARGIN < innerHeight;
  hint.style.left = `${Math.max(MARGIN, Math.min(left, rightmost))}px`;
  hint.style.top = `${fitsBelow ? bottom : top - hint.offsetHeight}px`;
}

// Opened under a mouse that is only passing, it would take the click meant for what lies below.
function point(event) {
  clearTimeout(waiting);
  if (event.target.closest(".term")) waiting = setTimeout(explain, RESTING, event);
  else explain(event);
}

document.addEventListener("click", explain);
document.addEventListener("mouseover", point);
document.addEventListener("focusout", () => hint.remove());
document.addEventListener("keydown", (press) => {
  if (press.key !== "Escape" || !hint.isConnected) return;
  press.preventDefault(); // Or it would close the word's dialog too.
  hint.remove();
});
addEventListener("scroll", () => hint.remove(), { passive: true });
