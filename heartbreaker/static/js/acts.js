// Sends an act (a form that htmx posts without swapping) exactly once, and shows how it went.
// Its form hears `act:sent`, then `act:done` or `act:failed`, and `act:over` once it is free.
import {
  answered,
  attemptFor,
  inDoubtFrom,
  keepAsking,
  needsNoAnswer,
  sayIfJoined,
  sendAgain,
  wasDone,
} from "./attempts.js";
import { dialogCaughtUp, whileInPage } from "./dialogs.js";
import { released } from "./pressing.js";
import { holdRefreshUntil, isLeaving, leave, noteOwnAct, refresh } from "./refresh.js";
import {
  clearRefusals,
  isFinal,
  letPass,
  readRefusal,
  showRefusal,
  warnUntilSent,
} from "./refusals.js";
import { asSent, isNarrowedSince, putAway, usedBy, useUp } from "./sent-forms.js";
import { buttonOf, goOn, on, resendInTurn, setBusy, takeTurns } from "./turns.js";
import { catchingUp, repeats, reset, typeInto } from "./typing.js";

const PATIENCE = 15000;
const NO_ANSWER = { status: 0, responseText: "" };
const NARROWED = "That was not sent: you have since chosen fewer readers. Send it from its form.";
const latestChoice = new WeakMap();
const askedBy = new WeakMap();

// An update may turn a button into another, so what it sends is noted at the tap.
export const sentBy = (button) => ({ name: button?.name, value: button?.value });

export function tell(name, { form, button, key, fields, doubted, next, reworded, joined }) {
  const detail = { form, button, key, fields, again: Boolean(doubted), next, reworded, joined };
  (form.isConnected ? form : document).dispatchEvent(
    new CustomEvent(name, { bubbles: true, detail }),
  );
}

// htmx sends the button that it last saw clicked or focused, and misses one outside its form.
function sendButtons({ elt: form, formData }, buttons) {
  const fields = new FormData(form);
  for (const { name } of form.querySelectorAll("button[name]")) {
    formData.delete(name);
    for (const value of fields.getAll(name)) formData.append(name, value);
  }
  for (const one of buttons)
    if (one?.name && !formData.has(one.name)) formData.append(one.name, one.value);
}

on("htmx:configRequest", (_, request) => {
  const form = request.elt;
  const button = buttonOf(form, request.triggeringEvent);
  if (button?.name !== "settle") askedBy.set(form, { ...sentBy(button), button });
  // Settling a clash finishes what met it, whose button then waits for the answer.
  const asked = askedBy.get(form);
  if (button) sendButtons(request, [button, asked]);
  const attempt = attemptFor(request, {
    form,
    button: asked?.button ?? button,
    ...asSent(form, button),
  });
  for (const name of new Set(request.formData.keys())) request.formData.delete(name);
  for (const [name, value] of attempt.fields) request.formData.append(name, value);
  if (form.matches("[data-submit-on-change]")) latestChoice.set(form, attempt);
  request.attempt = attempt;
  request.headers["Idempotency-Key"] = attempt.key;
  request.timeout = attempt.fields.some(([, value]) => value instanceof File) ? 0 : PATIENCE;
});

on("htmx:beforeSend", async (_, { xhr: request, requestConfig: { attempt } }) => {
  const wasLeaving = isLeaving();
  const ended = new Promise((resolve) => request.addEventListener("loadend", resolve));
  const settled = ended
    .then(released)
    .then(() => whileInPage(attempt.form, () => settle(attempt, answerTo(request))));
  released().then(() => clearRefusals(attempt.form));
  setBusy(attempt, true);
  useUp(attempt.picked);
  tell("act:sent", attempt);
  holdRefreshUntil(settled);
  await settled;
  const xhr = answerTo(request);
  if (succeeded(xhr)) {
    await startFromWhatIsSaved(attempt.form, false, { upTo: 0 });
    if (wasLeaving && !attempt.ledTo) goOn();
    if (isLeaving()) return; // It waits on for the next page, or a further tap would act again.
  } else if (!(await wasOnlyTheAnswerLost(attempt, xhr))) await fail(attempt, xhr);
  else if (needsNoAnswer(attempt)) answered(attempt);
  else {
    setBusy(attempt, false);
    return sendAgain(attempt);
  }
  setBusy(attempt, false);
  tell("act:over", attempt);
  takeTurns(attempt, succeeded(xhr));
});

const succeeded = ({ status }) => status >= 200 && status < 300;
// A network or a proxy may put its own sign-in page in the server's place.
const answerTo = (xhr) =>
  succeeded(xhr) && !xhr.getResponseHeader("Heartbreaker-Answer") ? NO_ANSWER : xhr;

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
  const refusals = readRefusal(xhr, ({ target }) => tryAgain(attempt, target), form);
  const shown = showRefusal(refusals, form, button);
  if (!isFinal(xhr.status)) keepAsking(attempt);
  else if (latestChoice.has(form)) reset(form); // Or it would look saved.
  if (xhr.status !== 409) return;
  await startFromWhatIsSaved(form, refusals[0].dataset.code === "out_of_date");
  letPass(shown);
}

// It would go as it first went, to readers whom its form no longer shows.
function tryAgain(attempt, button) {
  resendInTurn(attempt, button, () => {
    if (isNarrowedSince(attempt)) warnUntilSent(NARROWED, attempt.form);
    else if (inDoubtFrom(attempt.form).includes(attempt)) sendAgain(attempt);
  });
}

// Once it is done, or a refusal has been shown, sending again means it for things as they now are.
// Any other failure keeps the old version.
async function startFromWhatIsSaved(form, isWarned, howFar) {
  catchingUp.set(form, isWarned);
  await refresh(howFar);
  await dialogCaughtUp(form);
  catchingUp.delete(form);
}

// Whoever goes back to what a control first sent means it anew, and its old key would do nothing.
function forgetReplaced({ form, button, doubted, picked }) {
  if (doubted || picked.length || repeats(form)) return;
  for (const earlier of inDoubtFrom(form)) if (earlier.button === button) answered(earlier);
}

function settle(attempt, xhr) {
  if (isFinal(xhr.status)) answered(attempt);
  if (!succeeded(xhr)) return;
  forgetReplaced(attempt);
  attempt.reworded = JSON.parse(xhr.getResponseHeader("Heartbreaker-Reworded")) ?? {};
  // An act that waits for this save is sent before the page has caught up.
  for (const saw of document.getElementsByName("saw"))
    saw.value = attempt.reworded[saw.value] ?? saw.value;
  attempt.joined = sayIfJoined(attempt.key, xhr.getResponseHeader("Heartbreaker-Joined"));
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
