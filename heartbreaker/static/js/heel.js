// Achilles' Heel: moves tokens between the two slips, and keeps the next step in sight.
const stage = () => document.querySelector("[data-step]");
const splits = () => [...document.querySelectorAll("#stake [name=tokens]")];
let step = stage()?.dataset.step;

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
  if (!now || (document.activeElement.value?.length && document.activeElement.matches("textarea")))
    return;
  if (now.getBoundingClientRect().top < 0) now.scrollIntoView();
}

document.addEventListener("click", ({ target }) => {
  const pile = target.closest("[data-pile]");
  if (pile) moveTokenTo(pile);
});
document.addEventListener("change", drawPiles);
document.addEventListener("page:morphed", drawPiles);
document.addEventListener("page:morphed", followPlay);
drawPiles();
