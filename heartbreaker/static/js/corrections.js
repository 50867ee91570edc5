// A further edit waits to hear whether an unanswered save arrived, or the two would be merged.
import { sentBy, tell } from "./acts.js";
import { answered, inDoubtFrom, sendAgain, wasDone } from "./attempts.js";
import { whileInPage } from "./dialogs.js";
import { meaning, sayTooLate } from "./late-taps.js";
import { isLeaving } from "./refresh.js";
import { asSent, isEditedSince } from "./sent-forms.js";
import { say } from "./toasts.js";
import { atTap, busy, buttonOf, on, takeTurns, tapWith } from "./turns.js";
import { startOf } from "./typing.js";

const IN_DOUBT = "That was not sent: your last save has had no answer. Check your connection.";
const isSheet = (form) => Boolean(form.elements.base);

// Says how many arrived, or null if the edit cannot go on from them.
async function goOnFrom(earlier) {
  let arrived = 0;
  for (const attempt of earlier) {
    const done = await wasDone(attempt);
    if (done === null) say(IN_DOUBT, "warning");
    // A sheet's start cannot be moved, so that save's answer is fetched, and hands back later words.
    else if (done && isSheet(attempt.form) && !isLeaving()) sendAgain(attempt);
    if (done === null || (done && isSheet(attempt.form))) return null;
    if (!done) continue;
    arrived++;
    answered(attempt);
    for (const [field, sent] of attempt.typed) if (startOf(field)) startOf(field).value = sent;
  }
  return arrived;
}

on("htmx:confirm", async (event, { elt: form, issueRequest, triggeringEvent }) => {
  const earlier = inDoubtFrom(form).filter((attempt) => isSheet(form) || isEditedSince(attempt));
  if (event.defaultPrevented || !earlier.length) return;
  event.preventDefault();
  const button = buttonOf(form, triggeringEvent);
  const [tap, meant, { name, value }] = [atTap(form), button && meaning(button), sentBy(button)];
  // Later taps wait while it asks. Its form stays free, to fetch that save's answer.
  const asking = { form, button, next: new Map(), ...asSent(form, button) };
  busy.set(asking, asking);
  const arrived = await goOnFrom(earlier);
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
