// A story is one of those on offer or the player's own, and only the one in view is sent.
import { refresh } from "./refresh.js";
import { say } from "./toasts.js";
import { handBack, isWrittenIn, typedFields } from "./typing.js";

const own = document.getElementById("own-frame");
const more = document.querySelector("[hx-target='#frames']");
const offers = () => [...document.querySelectorAll("#frames [name=frame]")];
let picked = null; // Since more were asked for.
let lastTicked = null;

function follow() {
  for (const field of own.querySelectorAll("input, textarea")) field.disabled = !own.open;
  lastTicked = offers().find(({ checked }) => checked) ?? lastTicked;
  (lastTicked?.isConnected ? lastTicked : offers()[0]).checked = !own.open;
}

function choose(isOwn) {
  own.open = isOwn;
  follow();
}

// One that has been withdrawn has left its list, and stays away.
function keepPicked() {
  if (!picked?.closest("#frames") || picked.isConnected) return;
  const twin = offers().find(({ value }) => value === picked.value);
  if (twin) picked = twin;
  else document.getElementById("frames").prepend(picked.closest("label"));
  picked.checked = true;
}

own.addEventListener("toggle", follow);
own.addEventListener("input", () => choose(true));
document.addEventListener("change", ({ target }) => {
  if (target.matches("#frames :checked")) choose(false);
});
// A tap on the one that is ticked already is no change, but it is a pick.
document.addEventListener("click", ({ target }) => {
  if (target.matches("#frames :checked")) picked = target;
});
more.addEventListener("click", () => {
  picked = null;
  choose(false);
});
more.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
  if (!successful) say("No more stories came. Tap again.", "info");
});
// By the time that more arrive, the player may have picked an old one or begun their own.
document.addEventListener("htmx:afterSwap", keepPicked);
document.addEventListener("htmx:afterSwap", follow);
// Or the ending that their sequel follows may have been undone.
document.addEventListener("htmx:afterSwap", () => {
  if (document.querySelector("#frames [data-revocable]")) refresh();
});
// What was written and then passed over waits on the next page.
document.addEventListener("act:done", ({ detail: { form, fields } }) => {
  if (!form.contains(own) || fields.some(([name]) => name === "premise")) return;
  const words = typedFields(own).filter(isWrittenIn);
  if (words.length) handBack(words.map(({ value }) => value).join("\n\n"));
});
