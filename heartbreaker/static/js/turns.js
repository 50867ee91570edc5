// An act that is tapped while another is out waits its turn, and then goes as it was tapped.
import { whileInPage } from "./dialogs.js";
import { meaning, sayTooLate } from "./late-taps.js";
import { isLeaving, leave } from "./refresh.js";
import { changedSince, isEditedSince, isTickedSince, usedBy, useUp } from "./sent-forms.js";
import { keyOf } from "./snapshots.js";
import { say } from "./toasts.js";
import {
  handBack,
  isDirty,
  isTouched,
  startOf,
  touchedFields,
  typedFields,
  typeInto,
} from "./typing.js";

const ACT = "form[hx-post][hx-swap=none]";
const AT_ONCE = "[data-at-once], [data-submit-on-change], [enctype]";
export const busy = new Map();
// Some taps wait elsewhere. Each of these says whether any waits there for a given act.
export const queues = [(out) => [...out.next.values()].some((tap) => !isTwinOf(out, tap))];
// By the form of a text: its Save button, and the acts that are sent as soon as that is done.
export const afterSave = new Map();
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
// The pause waits only for an act that would take away what it shows.
function aheadOf(form) {
  if (busy.has(form)) return busy.get(form);
  // A card and its dialog may each have a form for the same act.
  if (isLeaving()) return [...busy.values()].find((out) => keyOf(out.form) === keyOf(form));
  const { shows } = form.dataset;
  return [...busy.values()].find((out) =>
    form.matches(AT_ONCE) ? shows && out.form.closest(shows) : !out.form.matches(AT_ONCE),
  );
}

// The other form's tap has got what it asked for: the page that is coming.
const isTwinOf = ({ form, ledTo }, { button: { form: other } }) =>
  ledTo && other && other !== form && keyOf(other) === keyOf(form) && !typedFields(form).length;

// The page that an act led to may have been stopped, and this one no longer catches up.
export function goOn() {
  const led = [...busy.values()].filter(({ ledTo }) => ledTo).pop();
  if (led) leave(led.ledTo);
  else location.reload();
}

// It may be a correction or one more, so its writer must say.
const sayUnsent = () => say("That was not sent: your last tap was still on its way.", "info");

const isChangedSince = (out) => changedSince(out).length || isTickedSince(out);

// The feed has a queue of its own.
function sayIfUnsent(out) {
  if (out.form.matches(".composer")) return;
  if (isChangedSince(out)) sayUnsent();
}

// A dialog that is opened again has new buttons, which do not show that they are waiting.
const isCopyOfOneIn = (out, copy) =>
  [out, ...out.next.values()].some(
    ({ button }) => button && !button.isConnected && meaning(button) === meaning(copy),
  );

// An act that works from a text follows its save at once, unless an earlier tap waits for that too.
function goesWithTheSave(act, { form, next }) {
  const { after } = act.dataset;
  if (!after || !form.querySelector(after) || !isDirty(form)) return false;
  if (afterSave.has(form)) return afterSave.get(form).acts.has(act);
  return [...next.values()].every(({ button }) => button.form === form);
}

// An act that is tried again has its fields already, so only its sending waits.
export function resendInTurn(attempt, button, resend) {
  const out = aheadOf(attempt.form);
  if (!out || attempt.out) return resend();
  out.next.set(button, { button, held: [], resend: () => resendInTurn(attempt, button, resend) });
  button.classList.add("tapped");
}

// A choice that saves itself is left to htmx, which sends the latest once the last is answered.
// A button that is waiting goes again only for a further edit or face. Any other takes its turn.
on("htmx:confirm", (event, { elt, triggeringEvent }) => {
  const [out, button] = [aheadOf(elt), buttonOf(elt, triggeringEvent)];
  if (!out || elt.matches("[data-submit-on-change]") || (!button && out.form !== elt)) return;
  if (goesWithTheSave(elt, out)) return;
  event.preventDefault();
  if (isLeaving()) {
    const isNew = button !== out.button || (!out.ledTo && isChangedSince(out));
    if (button && isNew) out.next.set(button, { button }); // For that page to tell.
    return goOn();
  }
  if (!button) return;
  if (isCopyOfOneIn(out, button)) return sayUnsent();
  const picked = usedBy(button);
  if (!picked.length && out.next.has(button)) {
    const begun = begunSince(out.next.get(button).held);
    if (!begun.some(([field]) => startOf(field))) return begun.length && sayUnsent();
  } else if (!picked.length && button === out.button && !isEditedSince(out))
    return sayIfUnsent(out);
  const tap = { button, meant: meaning(button), picked, ...atTap(elt, out.typed) };
  out.next.set(picked.length ? picked : button, tap);
  useUp(picked);
  button.classList.add("tapped");
});

const stateOf = ({ type }) => (["checkbox", "radio"].includes(type) ? "checked" : "value");
const reads = (field) => field[stateOf(field)];
// Words that go with one tap, such as a reason, and leave an empty box behind.
const isRemark = (field) => field.matches("[data-prose]") && !startOf(field);

// What each field holds, and how much of that is for this tap and has not gone with the last.
function heldAtTap(form, typed) {
  const sent = new Map(typed);
  const isSpent = (field) => isRemark(field) && field.value === sent.get(field);
  // The answer ahead of this tap may leave no sign that a choice, such as its readers, was changed.
  const chosen = touchedFields(form).filter((field) => field.type === "radio" && startOf(field));
  const isChosen = ({ name }) => chosen.some((one) => one.name === name);
  return [...form.elements]
    .filter((field) => !field.dataset.usedBy)
    .map((field) => [field, reads(field), isSpent(field) ? "" : reads(field), isChosen(field)]);
}

// The saved texts that an act carries, in its own form or another, as its sender saw them.
function shownAtTap(form) {
  const others = form.getAttribute("hx-include");
  const fields = [...typedFields(form), ...(others ? document.querySelectorAll(others) : [])];
  return fields.filter(startOf).map((field) => [field, field.value]);
}

export const atTap = (form, typed) => ({ held: heldAtTap(form, typed), shown: shownAtTap(form) });

const begunSince = (held) =>
  held
    .filter(([field, , own, chosen]) => chosen || isTouched(field) || (isRemark(field) && own))
    .filter(([field, was]) => reads(field) !== was)
    .map(([field, , own]) => [field, reads(field), own]);

// After a refusal, what was tapped next is not done. Nor is a form that has just been put away.
export function takeTurns({ form, next, isFinished, reworded }, done) {
  if (!done && next.size) say("What you tapped after that was not done either.", "info");
  for (const [key, tap] of next) {
    const { button, resend } = tap;
    next.delete(key);
    button.classList.remove("tapped");
    if (done) resend?.();
    if (!done || resend) continue;
    tap.meant = following(tap.meant, reworded);
    whileInPage(button, () =>
      goIfMeant(tap, () => button.click(), isFinished && button.form === form),
    );
  }
}

// While a tap waits the page catches up, and may take its button away or change what that does.
export function goIfMeant(tap, send, isPutAway = false) {
  const { button, meant } = tap;
  if (isPutAway || !button.isConnected || button.disabled || meaning(button) !== meant) {
    sayTooLate();
    handBackRemarks(tap);
  } else tapWith(tap, send);
}

// What the reader's own words have just changed is no surprise: the answer says what each `saw` became.
export const following = (meant, reworded) =>
  Object.entries(reworded ?? {}).reduce((text, [was, now]) => text.replace(was, now), meant);

// One that has been typed over is nowhere else.
function handBackRemarks({ held }) {
  for (const [field, now, own] of begunSince(held))
    if (isRemark(field) && !now.includes(own)) handBack(own);
}

// A text that an update has changed goes as it was seen, and as no edit. The server can then refuse
// an act that depends on it, such as a deal or a reveal.
const updatedSince = (shown) =>
  shown
    .filter(([field, seen]) => !isTouched(field) && startOf(field) && field.value !== seen)
    .flatMap(([field, seen]) => [field, startOf(field)].map((one) => [one, one.value, seen]));

// What was picked, begun or updated since the tap stays.
export function tapWith({ button, picked = [], held, shown }, send) {
  const [since, begun, updated] = [usedBy(button), begunSince(held), updatedSince(shown)];
  for (const face of picked) typeInto(...face);
  for (const [field, , own] of begun) field[stateOf(field)] = own;
  for (const [field, , seen] of updated) field.value = seen;
  send();
  for (const [field, now] of updated) field.value = now;
  for (const [field, value] of [...since, ...begun]) typeInto(field, value);
}
