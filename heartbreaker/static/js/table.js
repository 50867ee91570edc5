// An update never scrolls the page, so what a player must not miss calls out if it is off screen.
import { element, say } from "./toasts.js";

const calling = () => [...document.querySelectorAll("[data-call]")];
const ids = () => new Set(calling().map(({ id }) => id));
let known = ids();

function isInView(section) {
  const { top } = section.getBoundingClientRect();
  return top > -40 && top < innerHeight - 80;
}

document.addEventListener("page:morphed", () => {
  const news = calling().find(({ id }) => !known.has(id));
  known = ids();
  if (!news || isInView(news)) return;
  const show = element("button", { textContent: "Show" });
  show.addEventListener("click", () => {
    news.scrollIntoView();
    show.parentElement.remove();
  });
  say(news.dataset.call, "info", show);
});
