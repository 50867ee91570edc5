// An act that is tapped while another is out waits its turn, and then goes as it was tapped.
import { meaning, sayTooLate } from "./late-taps.js";
import { isLeaving, leave } from "./refresh.js";
import { changedSince, isEditedSince, tickedIn, usedBy, useUp } from "./sent-forms.js";
import { say } from "./toasts.js";
import { isTouched, isWrittenIn, typedFields, typeInto } from "./typing.js";
import { putLeftWaiting, takeLeftWaiting } from "./unsent-store.js";

const ACT = "form[hx-post][hx-swap=none]";
const AT_ONCE = "[data-at-once], [data-submit-on-change], [enctype]";
export const busy = new Map();
let lastClicked = null;

// iOS 15 does not say which button sent a form.
export const buttonOf = (form, event) =>
  event?.submitter ?? (lastClicked?.form === form ? lastClicked : null);

document.addEventListener("click", ({ target }) => (lastClicked = target.closest("button")), true);

export function on(name, handle) {
  document.addEventListener(
    name,
    (event) => event.detail.elt.matches(ACT) && handle(event, event.detail),
  );
}

export function setBusy(attempt, isBusy) {
  attempt.out = isBusy;
  if (isBusy) lastClicked = null;
  if (isBusy) busy.set(attempt.form, attempt);
  else busy.delete(attempt.form);
  attempt.button?.classList.toggle("tapped", isBusy);
}

// Acts keep the order of their taps, or Stop could overtake the draws before it.
function aheadOf(form) {
  if (busy.has(form) || form.matches(AT_ONCE) || isLeaving()) return busy.get(form);
  return [...busy.values()].find((out) => !out.form.matches(AT_ONCE));
}

// It may be a correction or one more, so its writer must say. The feed has a queue of its own.
function sayIfUnsent(out) {
  const isNew = (choice) => isTouched(choice) && !out.ticked.includes(choice);
  if (
    !out.form.matches(".composer") &&
    (changedSince(out).length || tickedIn(out.form).some(isNew))
  )
    say("That was not sent: your last tap was still on its way.", "info");
}

// A choice that saves itself is left to htmx, which sends the latest once the last is answered.
// A button that is waiting goes again only for a further edit or face. Any other takes its turn.
on("htmx:confirm", (event, { elt, triggeringEvent }) => {
  const [out, button] = [aheadOf(elt), buttonOf(elt, triggeringEvent)];
  if (!out || elt.matches("[data-submit-on-change]") || (!button && out.form !== elt)) return;
  event.preventDefault();
  if (isLeaving()) return leave(out.ledTo); // Its page may have been stopped from loading.
  const picked = usedBy(button);
  if (!button || (out.next.has(button) && !picked.length)) return;
  if (button === out.button && !picked.length && !isEditedSince(out)) return sayIfUnsent(out);
  const words = wordsAtTap(elt, out);
  out.next.set(picked.length ? picked : button, { button, meant: meaning(button), picked, words });
  useUp(picked);
  button.classList.add("tapped");
});

// What each box holds, and how much of that is for this tap and has not gone with the last.
function wordsAtTap(form, { typed }) {
  const sent = new Map(typed);
  return typedFields(form)
    .filter((field) => !field.value || field.matches("[data-prose]"))
    .map((field) => [field, field.value, field.value === sent.get(field) ? "" : field.value]);
}

// After a refusal, what was tapped next is not done.
export function takeTurns({ next }, done) {
  for (const [tap, { button, meant, ...asTapped }] of next) {
    next.delete(tap);
    button.classList.remove("tapped");
    if (!done) continue;
    const gone = !button.isConnected || button.closest("details:not([open])");
    if (gone || button.disabled || meaning(button) !== meant) sayTooLate();
    else tapWith(button, asTapped);
  }
}

// What was picked or begun since the tap stays.
function tapWith(button, { picked, words }) {
  const since = usedBy(button);
  const begun = words
    .filter(([field, held]) => (held ? !field.value.startsWith(held) : isWrittenIn(field)))
    .map(([field, , own]) => [field, field.value, own]);
  for (const face of picked) typeInto(...face);
  for (const [field, , own] of begun) field.value = own;
  button.click();
  for (const [field, value] of [...since, ...begun]) typeInto(field, value);
}

addEventListener("pagehide", () => {
  if ([...busy.values()].some(({ next }) => next.size)) putLeftWaiting();
});
addEventListener("pageshow", () => {
  if (takeLeftWaiting())
    say("Your last tap was not done: you left its page while it waited.", "warning");
});
