// A further edit waits to hear whether an unanswered save arrived, or the two would be merged,
// or make two of one thing.
import { sentBy, tell } from "./acts.js";
import { answered, inDoubtFrom, sendAgain, wasDone } from "./attempts.js";
import { whileInPage } from "./dialogs.js";
import { meaning, sayTooLate } from "./late-taps.js";
import { isLeaving } from "./refresh.js";
import { clearRefusals } from "./refusals.js";
import { asSent, changedSince, isEditedSince, isTickedSince } from "./sent-forms.js";
import { say } from "./toasts.js";
import { atTap, busy, buttonOf, on, takeTurns, tapWith } from "./turns.js";
import { startOf } from "./typing.js";

const IN_DOUBT = "That was not sent: your last save has had no answer. Check your connection.";
const ARRIVED = "That was not sent: your last save did arrive, as it was before this change.";
const KEPT = "textarea, [name^=was_], [name=url], [type=text]:not([data-prose], [data-used-by])";
const isSheet = (form) => Boolean(form.elements.base);
// Not a form that is sent over and over, such as a draw's or the feed's.
const isSaved = (form) => !form.closest("[data-stay-open]") && form.querySelector(KEPT);
const isRethought = (attempt) =>
  isSaved(attempt.form) && (changedSince(attempt).length || isTickedSince(attempt));
// Something new has no start to move, and a sheet's or a tick's cannot be moved.
const canGoOnFrom = (attempt) => !isSheet(attempt.form) && isEditedSince(attempt);
const holds = ({ typed, ticked }) =>
  JSON.stringify([typed.map(([, value]) => value), ticked.map(({ value }) => value)]);

function isSecondThought(attempt, form) {
  if (attempt.form === form) return isSheet(form) || isEditedSince(attempt) || isRethought(attempt);
  // Its dialog has been opened again. An edit then starts from what is saved, but a new thing cannot.
  const isNew = isSaved(form) && !form.querySelector("[name^=was_]");
  return isNew && holds(attempt) !== holds(asSent(form));
}

// Says how many arrived, or null if the edit cannot go on from them.
async function goOnFrom(earlier, form) {
  let arrived = 0;
  for (const attempt of earlier) {
    const done = await wasDone(attempt);
    if (done === false) continue;
    if (!done) say(IN_DOUBT, "warning");
    else if (attempt.form !== form) {
      say(ARRIVED, "warning");
      clearRefusals(form, form);
      answered(attempt); // Its answer could lead away from the dialog that holds the later words.
      return null;
    } else if (!canGoOnFrom(attempt) && !isLeaving()) {
      if (isRethought(attempt)) say(ARRIVED, "warning");
      sendAgain(attempt); // Its answer leaves later words in the form, or hands them back.
    }
    if (!done || !canGoOnFrom(attempt)) return null;
    arrived++;
    answered(attempt);
    for (const [field, sent] of attempt.typed) if (startOf(field)) startOf(field).value = sent;
  }
  return arrived;
}

on("htmx:confirm", async (event, { elt: form, issueRequest, triggeringEvent }) => {
  const earlier = inDoubtFrom(form).filter((attempt) => isSecondThought(attempt, form));
  if (event.defaultPrevented || !earlier.length) return;
  event.preventDefault();
  const button = buttonOf(form, triggeringEvent);
  const [tap, meant, { name, value }] = [atTap(form), button && meaning(button), sentBy(button)];
  // Later taps wait while it asks. Its form stays free, to fetch that save's answer.
  const asking = { form, button, next: new Map(), ...asSent(form, button) };
  busy.set(asking, asking);
  const arrived = await goOnFrom(earlier, form);
  busy.delete(asking);
  if (arrived === null) {
    tell("act:over", asking);
    return takeTurns(asking, false);
  }
  // A save that arrived may itself have changed what the form shows.
  const isMeant =
    meant && !arrived
      ? meaning(button) === meant
      : button?.name === name && button?.value === value;
  // If that save's answer is on its way, this takes its turn.
  const send = () => (busy.has(form) ? button?.click() : issueRequest(true));
  if (isMeant) whileInPage(form, () => tapWith(tap, send));
  else sayTooLate();
  takeTurns(asking, isMeant);
});
