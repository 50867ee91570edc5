// A handout opens by itself once on each device, and takes nobody's focus when it does.
const SEEN = "heartbreaker-handout";
const TURN = 12000;
let seen = remembered();

function remembered() {
  try {
    return localStorage.getItem(SEEN);
  } catch {
    return null;
  }
}

function remember(showing) {
  try {
    localStorage.setItem(SEEN, showing);
  } catch {
    // With storage blocked, it opens again after a reload.
  }
}

function openIfNew() {
  const handout = document.querySelector("[data-handout]");
  if (!handout || handout.dataset.handout === seen) return;
  seen = handout.dataset.handout;
  remember(seen);
  handout.open = true;
}

function fold() {
  const handout = document.querySelector("[data-handout][open]");
  if (!handout) return;
  if (handout.contains(document.activeElement)) handout.querySelector("summary").focus();
  handout.open = false;
}

// Nobody can scroll a TV, so a long entry turns its own pages.
function turnPage() {
  const body = document.querySelector("[data-roll]");
  if (!body) return;
  const atEnd = body.scrollTop + body.clientHeight >= body.scrollHeight - 1;
  body.scrollTo({ top: atEnd ? 0 : body.scrollTop + 0.8 * body.clientHeight, behavior: "smooth" });
}

// A tap on the dimmed table closes the handout, and must not roll whatever lies beneath.
function closeByTap(event) {
  const { target, detail } = event;
  if (!document.querySelector("[data-handout][open]")) return;
  if (target.closest("[data-fold]")) return fold();
  if (!detail || target.closest("[data-handout], dialog, #x-card, #notices, #toasts")) return;
  event.preventDefault();
  event.stopPropagation();
  fold();
}

addEventListener("click", closeByTap, true);
// Escape is for a dialog in front, behind which the handout may have come unseen.
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open]")) fold();
});
document.addEventListener("page:morphed", openIfNew);
setInterval(turnPage, TURN);
openIfNew();
