// Sends an act (a form that htmx posts without swapping) exactly once, and shows how it went.
// Its form hears `act:sent`, then `act:done` or `act:failed`, and `act:over` once it is free.
import { answered, attemptFor, keepAsking, inDoubtFrom, sendAgain, wasDone } from "./attempts.js";
import { dialogCaughtUp } from "./dialogs.js";
import { meaning, sayTooLate } from "./late-taps.js";
import { released } from "./pressing.js";
import { holdRefreshUntil, isLeaving, leave, noteOwnAct, refresh } from "./refresh.js";
import { clearRefusals, isFinal, letPass, readRefusal, showRefusal } from "./refusals.js";
import { say } from "./toasts.js";
import {
  catchingUp,
  isTouched,
  isWritingOutside,
  isWrittenIn,
  reset,
  startOf,
  typedFields,
  typeInto,
} from "./typing.js";

const PATIENCE = 15000;
const ACT = "form[hx-post][hx-swap=none]";
const AT_ONCE = "[data-at-once], [data-submit-on-change], [enctype]";
const busy = new Map();
const latestChoice = new WeakMap();
const askedBy = new WeakMap();
let lastClicked = null;

const tickedIn = (form) => [...form.querySelectorAll("input:checked")];
const held = (face) => (face.type === "radio" ? face.checked : face.value);
const usedBy = (button) =>
  [...(button?.form?.elements ?? [])]
    .filter((face) => face.dataset.usedBy === button.name && held(face))
    .map((face) => [face, held(face)]);
// iOS 15 does not say which button sent a form.
const buttonOf = (form, event) =>
  event?.submitter ?? (lastClicked?.form === form ? lastClicked : null);

function on(name, handle) {
  document.addEventListener(
    name,
    (event) => event.detail.elt.matches(ACT) && handle(event, event.detail),
  );
}

function tell(name, { form, button, key, fields, doubted, next }) {
  const detail = { form, button, key, fields, again: Boolean(doubted), next };
  (form.isConnected ? form : document).dispatchEvent(
    new CustomEvent(name, { bubbles: true, detail }),
  );
}

document.addEventListener("click", ({ target }) => (lastClicked = target.closest("button")), true);

// A die's face goes with the tap that it was picked for, and comes back if that fails.
function useUp(picked) {
  for (const [face, was] of picked)
    if (held(face) === was) typeInto(face, was === true ? false : "");
}

// A radio button stands for its group.
const reads = (field) => (field.type === "radio" ? field.form?.[field.name] : field)?.value;
// Going back to what a field held before the save is an edit too.
const isEdited = (field) => (startOf(field) ? isTouched(field) : isWrittenIn(field));
const changedSince = ({ typed }) =>
  typed.filter(([field, sent]) => reads(field) !== sent && isEdited(field));
// Only an edit counts: to send a longer text again would add it twice.
const isEditedSince = (attempt) => changedSince(attempt).some(([field]) => startOf(field));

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

// If a save arrived unheard, a correction goes on from it, or the two would be merged.
on("htmx:confirm", async (event, { elt, issueRequest }) => {
  const earlier = inDoubtFrom(elt).filter(isEditedSince);
  if (event.defaultPrevented || !earlier.length) return;
  event.preventDefault();
  for (const attempt of earlier) {
    if (!(await wasDone(attempt))) continue;
    answered(attempt);
    for (const [field, sent] of attempt.typed) if (startOf(field)) startOf(field).value = sent;
  }
  if (!busy.has(elt)) issueRequest(true);
});

// What each box holds, and how much of that is for this tap and has not gone with the last.
function wordsAtTap(form, { typed }) {
  const sent = new Map(typed);
  return typedFields(form)
    .filter((field) => !field.value || field.matches("[data-prose]"))
    .map((field) => [field, field.value, field.value === sent.get(field) ? "" : field.value]);
}

// After a refusal, what was tapped next is not done.
function takeTurns({ next }, done) {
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

on("htmx:configRequest", (_, request) => {
  const form = request.elt;
  const button = buttonOf(form, request.triggeringEvent);
  if (button?.name !== "settle") askedBy.set(form, button);
  // htmx misses a button that stands outside its form. Settling a clash finishes what met it.
  for (const one of [button, askedBy.get(form)])
    if (one?.name && !request.formData.has(one.name)) request.formData.append(one.name, one.value);
  const chosen = [...form.querySelectorAll("select, [type=radio]:checked")].filter(startOf);
  const fields = [...typedFields(form), ...chosen, ...form.querySelectorAll("[type=file]")];
  const typed = fields.map((field) => [field, field.dataset.usedBy ? "" : field.value]);
  const ticked = tickedIn(form);
  const attempt = attemptFor(request, { form, button, typed, ticked, picked: usedBy(button) });
  for (const name of new Set(request.formData.keys())) request.formData.delete(name);
  for (const [name, value] of attempt.fields) request.formData.append(name, value);
  if (form.matches("[data-submit-on-change]")) latestChoice.set(form, attempt);
  request.attempt = attempt;
  request.headers["Idempotency-Key"] = attempt.key;
  request.timeout = attempt.fields.some(([, value]) => value instanceof File) ? 0 : PATIENCE;
  lastClicked = null;
});

on("htmx:beforeSend", async (_, { xhr, requestConfig: { attempt } }) => {
  const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  const settled = ended.then(released).then(() => settle(attempt, xhr));
  released().then(() => clearRefusals(attempt.form));
  setBusy(attempt, true);
  useUp(attempt.picked);
  tell("act:sent", attempt);
  holdRefreshUntil(settled);
  await settled;
  if (succeeded(xhr)) {
    await startFromWhatIsSaved(attempt.form, { upTo: 0 });
    if (isLeaving()) return; // It waits on for the next page, or a further tap would act again.
  } else if (await wasOnlyTheAnswerLost(attempt, xhr)) {
    setBusy(attempt, false);
    return sendAgain(attempt);
  } else await fail(attempt, xhr);
  setBusy(attempt, false);
  tell("act:over", attempt);
  takeTurns(attempt, succeeded(xhr));
});

const succeeded = ({ status }) => status >= 200 && status < 300;

// Asked once before anything is said. One that timed out has kept its sender waiting enough.
async function wasOnlyTheAnswerLost(attempt, { status }) {
  if (isFinal(status) || attempt.doubted) return false;
  attempt.doubted = true;
  const patience = new Promise((resolve) => setTimeout(resolve, 2000, false));
  return Promise.race([wasDone(attempt), patience]);
}

async function fail(attempt, xhr) {
  const { form, button } = attempt;
  await released();
  // Trying it again would put it over the choice that has replaced it.
  if ((latestChoice.get(form) ?? attempt) !== attempt) return answered(attempt);
  if (!usedBy(button).length) for (const face of attempt.picked) typeInto(...face);
  tell("act:failed", attempt);
  if (attempt.next.size) say("What you tapped after that was not done either.", "info");
  const shown = showRefusal(
    readRefusal(xhr, () => sendAgain(attempt), form),
    form,
    button,
  );
  if (!isFinal(xhr.status)) keepAsking(attempt);
  if (xhr.status !== 409) return;
  await startFromWhatIsSaved(form);
  letPass(shown);
}

// Once it is done, or a refusal has been shown, sending again means it for things as they now are.
// Any other failure keeps the old version.
async function startFromWhatIsSaved(form, howFar) {
  catchingUp.add(form);
  await refresh(howFar);
  await dialogCaughtUp(form);
  catchingUp.delete(form);
}

function setBusy(attempt, isBusy) {
  attempt.out = isBusy;
  if (isBusy) busy.set(attempt.form, attempt);
  else busy.delete(attempt.form);
  attempt.button?.classList.toggle("tapped", isBusy);
}

function settle(attempt, xhr) {
  if (isFinal(xhr.status)) answered(attempt);
  if (!succeeded(xhr)) return;
  attempt.ledTo = xhr.getResponseHeader("HX-Redirect");
  // Being sent to sign in saves nothing, so what was typed must still be there afterwards.
  if (xhr.getResponseHeader("Heartbreaker-Signed-Out")) return leave();
  noteOwnAct(xhr, attempt.form);
  tell("act:done", attempt);
  if (attempt.ledTo) return followRedirect(attempt);
  // A plain redirect was followed out of sight.
  if (xhr.status !== 204 && xhr.responseURL !== new URL(attempt.path, location).href)
    return leave(xhr.responseURL);
  putAway(attempt);
}

// htmx goes there itself, but a move to an anchor on this very page loads nothing.
function followRedirect(attempt) {
  const there = new URL(attempt.ledTo, location);
  if (there.hash && there.href.split("#")[0] === location.href.split("#")[0]) putAway(attempt);
  else leave();
}

function putAway({ form, typed, ticked }) {
  // A choice that saves itself must not jump back while the page is fetched again.
  if (form.matches("[data-submit-on-change]")) {
    for (const input of form.querySelectorAll("input")) input.defaultChecked = input.checked;
  }
  const typedSince = changedSince({ typed }).map(([field, sent]) => [field, field.value, sent]);
  if (typedSince.some(([{ type }]) => type === "file")) return; // No script could put it back.
  // Words that stay keep their choices, such as who reads them. A face stays until it is used.
  const stays = ({ dataset }) => dataset.usedBy || typedSince.length;
  const staying = tickedIn(form).filter((choice) => stays(choice) || !ticked.includes(choice));
  reset(form);
  for (const choice of staying) if (!choice.checked) typeInto(choice, true);
  for (const [field, value, sent] of typedSince) {
    // The edit goes on from what has just been saved, or it would be merged with itself.
    const was = startOf(field);
    if (was) [was.value, field.defaultValue] = [sent, sent];
    typeInto(field, value);
  }
  const holder = form.closest("dialog, details");
  if (!holder || typedSince.length || form.closest("[data-stay-open]")) return;
  // A dialog takes its other forms with it, so it stays for what is typed in them.
  if (holder.matches("dialog")) return typedFields(holder).some(isWrittenIn) || holder.close();
  holder.open = false;
  if (!isWritingOutside(holder)) holder.querySelector("summary").focus({ preventScroll: true });
}
