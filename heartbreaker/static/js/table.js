// An update does not scroll the page, so what must not be missed calls out if it is off screen.
// The page goes there only for the reader's own `data-follow` act, or when the roll that they
// were looking at has been taken away.
import { element, say } from "./toasts.js";
import { isWritingOutside } from "./typing.js";

const calling = () => [...document.querySelectorAll("[data-call]")];
const ids = () => new Set(calling().map(({ id }) => id));
let known = ids();
let following = false;
let watched = null;
let fittedFor = null;

function isInView(section) {
  const { top } = section.getBoundingClientRect();
  return top > -40 && top < innerHeight - 80;
}

function goTo(section) {
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  if (!isInView(section)) section.scrollIntoView();
}

function callOut(section) {
  const show = element("button", { textContent: "Show" });
  show.addEventListener("click", () => {
    show.closest("dialog")?.close();
    goTo(section);
    show.parentElement.remove();
  });
  say(section.dataset.call, "info", show);
}

document.addEventListener(
  "submit",
  ({ target }) => (following = target.matches("[data-follow]")),
  true,
);

addEventListener(
  "scroll",
  () => {
    watched = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(".turn")?.id;
  },
  { passive: true },
);

document.addEventListener("page:morphed", () => {
  const news = calling().find(({ id }) => !known.has(id));
  known = ids();
  const lost = watched && !known.has(watched);
  if (lost) watched = null;
  if (news && (following || lost) && !isWritingOutside(news)) goTo(news);
  else if (news && !isInView(news)) callOut(news);
  following = false;
});

// Typing beside a character puts them in the conflict, and ticking one gives them their stones.
document.addEventListener("input", ({ target, isTrusted }) => {
  const row = isTrusted && target.closest(".opposed");
  if (!row) return;
  const [tick, stones] = row.querySelectorAll("input");
  if (target !== tick) tick.checked ||= stones.value !== "";
  else if (!tick.checked) stones.value = "";
  else if (stones.type === "number") stones.value ||= stones.defaultValue || "1";
  // Both now count as typed, which an update leaves alone.
  (target === tick ? stones : tick).dispatchEvent(new Event("input", { bubbles: true }));
});

// On the GM's laptop a long scene is set a little smaller, before it is left to scroll.
function fitScene() {
  const body = document.querySelector(".scene-body");
  const room =
    body && [body.id, body.clientWidth, body.clientHeight, body.textContent.length].join();
  if (room === fittedFor) return;
  fittedFor = room;
  for (const scale of body ? [1, 0.94, 0.88] : []) {
    document.documentElement.style.setProperty("--fit", scale);
    if (body.scrollHeight <= body.clientHeight) return;
  }
}

document.fonts.ready.then(() => {
  fittedFor = null;
  fitScene();
});
document.addEventListener("page:morphed", fitScene);
addEventListener("resize", fitScene);
