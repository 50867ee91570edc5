// Achilles' Heel: moves tokens between the two slips, offers lines, and keeps the next step in sight.
import { released } from "./pressing.js";
import { announce, offerBack } from "./toasts.js";
import { handBack, isDirty, isTouched, typeInto } from "./typing.js";

const stage = () => document.querySelector("[data-step]");
const splits = () => [...document.querySelectorAll("#stake [name=tokens]")];
let step = stage()?.dataset.step;
let offered = new Set();

// The radio buttons hold the division. They run from all on the first slip to all on the second.
function drawPiles() {
  const second = splits().findIndex((split) => split.checked);
  const counts = [splits().length - 1 - second, second];
  for (const pile of document.querySelectorAll("[data-pile]")) {
    const [count, tokens] = [counts[pile.dataset.pile], pile.querySelector(".stones")];
    tokens.setAttribute("aria-label", `${count} on it. Move a token here`);
    [...tokens.children].forEach((token, place) => token.classList.toggle("spent", place >= count));
  }
}

function moveTokenTo(pile) {
  const now = splits().findIndex((split) => split.checked);
  splits()[now + (pile.dataset.pile === "0" ? -1 : 1)]?.click();
}

// Someone who is writing is left where they are.
function followPlay() {
  const now = stage();
  if (now?.dataset.step === step) return;
  step = now?.dataset.step;
  // Words that missed their move have gone with their box to its panel.
  for (const tell of document.querySelectorAll(".tell")) tell.open ||= isDirty(tell);
  if (!now || (isTouched(document.activeElement) && document.activeElement.matches("textarea")))
    return;
  if (now.getBoundingClientRect().top < 0) now.scrollIntoView();
}

const linesOf = (box) => JSON.parse(box.closest("[data-lines]")?.dataset.lines ?? "[]");

function offerAnother(box) {
  const lines = linesOf(box);
  typeOver(box, lines[(lines.indexOf(box.value) + 1) % lines.length]);
}

function typeOver(box, words) {
  if (!box.isConnected) return handBack(words);
  const was = box.value;
  box.closest("details")?.setAttribute("open", ""); // Its move may be over.
  typeInto(box, words);
  announce(words);
  if (!was.trim() || linesOf(box).includes(was)) return;
  offerBack(
    "That replaced your own words.",
    "Bring mine back",
    () => typeOver(box, was),
    "warning",
  );
}

// A line is held out only while it is the moment for it. Updates leave disclosures as they are.
function followOffers() {
  const now = new Set(document.querySelectorAll(".tell[data-offered]"));
  for (const tell of now) if (!offered.has(tell)) tell.open = true;
  for (const tell of offered) if (!now.has(tell) && !isDirty(tell)) tell.open = false;
  offered = now;
}

// The first key then types over the offered line. A second tap places the cursor to change it.
document.addEventListener("focusin", async ({ target }) => {
  await released();
  if (target.matches("textarea:focus") && linesOf(target).includes(target.value)) target.select();
});

document.addEventListener("click", ({ target }) => {
  const pile = target.closest("[data-pile]");
  if (pile) moveTokenTo(pile);
  const another = target.closest("[data-another]");
  if (another) offerAnother(another.closest(".line").querySelector("textarea"));
});
// An offered line is the teller's own once they save it, so no update replaces it or shuts it away.
document.addEventListener(
  "submit",
  ({ target }) => {
    const box = target.closest(".tell")?.querySelector("textarea");
    if (box && linesOf(box).includes(box.value)) typeInto(box, box.value);
  },
  true,
);
document.addEventListener("change", drawPiles);
// A form tells of its reset before its fields change.
document.addEventListener("reset", () => setTimeout(drawPiles));
document.addEventListener("page:morphed", drawPiles);
document.addEventListener("page:morphed", followPlay);
drawPiles();
document.addEventListener("page:morphed", followOffers);
followOffers();
