// A further edit waits to hear whether an unanswered save arrived, or the two would be merged,
// or make two of one thing.
import { sentBy, tell } from "./acts.js";
import { answered, inDoubtFrom, noteArrived, sendAgain, wasDone } from "./attempts.js";
import { whileInPage } from "./dialogs.js";
import { meaning, sayTooLate } from "./late-taps.js";
import { isLeaving } from "./refresh.js";
import { clearRefusals, warnUntilSent } from "./refusals.js";
import { asSent, changedSince, goOnFromSent, isEditedSince, isTickedSince } from "./sent-forms.js";
import { atTap, busy, buttonOf, on, takeTurns, tapWith } from "./turns.js";
import { isSheet, repeats } from "./typing.js";

const IN_DOUBT = "That was not sent: your last save has had no answer. Check your connection.";
const ARRIVED = "That was not sent: your last save did arrive, as it was before this change.";
const isRethought = (attempt) =>
  changedSince(attempt).some(([field]) => !field.dataset.usedBy) || isTickedSince(attempt);
// Something new has no start to move, and a sheet's or a tick's cannot be moved.
const canGoOnFrom = (attempt, form) =>
  attempt.form === form && !isSheet(form) && isEditedSince(attempt);
const holds = ({ typed, ticked }) =>
  JSON.stringify([typed.map(([, value]) => value), ticked.map(({ value }) => value)]);

function isSecondThought(attempt, form) {
  if (repeats(form) || form.matches("[data-submit-on-change]")) return false;
  if (attempt.form === form) return !attempt.path || isSheet(form) || isRethought(attempt);
  // Its dialog has been opened again. An edit then starts from what is saved, but a new thing cannot.
  return !form.querySelector("[name^=was_]") && holds(attempt) !== holds(asSent(form));
}

function stopAtArrived(attempt, form) {
  if (attempt.form !== form) {
    warnUntilSent(ARRIVED, form);
    clearRefusals(form, form);
    answered(attempt); // Its answer could lead away from the dialog that holds the later words.
  } else if (!isLeaving()) {
    if (isRethought(attempt)) warnUntilSent(ARRIVED, form);
    // Its answer leaves later words in the form, or hands them back.
    (attempt.path ? sendAgain : noteArrived)(attempt);
  }
}

// Says how many arrived, or null if the edit cannot go on from them.
async function goOnFrom(earlier, form) {
  let arrived = 0;
  for (const attempt of earlier) {
    const done = await wasDone(attempt);
    if (done === false) continue;
    if (!(done && canGoOnFrom(attempt, form))) {
      if (done) stopAtArrived(attempt, form);
      else warnUntilSent(IN_DOUBT, form);
      return null;
    }
    arrived++;
    answered(attempt);
    goOnFromSent(attempt);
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
