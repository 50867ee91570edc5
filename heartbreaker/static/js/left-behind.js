// Tells the next page of any tap or change that leaving this one has cut short.
import { onTheirWay, wasDone } from "./attempts.js";
import { isTickedSince } from "./sent-forms.js";
import { say } from "./toasts.js";
import { busy, queues } from "./turns.js";
import { isTouched } from "./typing.js";
import { putLeftWaiting, takeLeftWaiting } from "./unsent-store.js";

const holdsUpAnother = (out) =>
  queues.some((waitsFor) => waitsFor(out)) ||
  (out.form.matches("[data-submit-on-change]") && isTickedSince(out));

// A form can be used until the page that it leads to has come. Late words are handed back there.
function isChangedTooLate(out) {
  const isChanged = ([field, sent]) =>
    !out.form.contains(field) ||
    (field.matches("select, [type=number]") && isTouched(field) && field.value !== sent);
  return out.ledTo && (out.typed.some(isChanged) || isTickedSince(out));
}

// Leaving also cuts short what is on its way, such as an upload.
addEventListener("pagehide", () => {
  const sent = onTheirWay().map(({ key, shows }) => ({ key, shows }));
  const missed = [...busy.values()].some(isChangedTooLate);
  if ([...busy.values(), ...onTheirWay()].some(holdsUpAnother)) putLeftWaiting({});
  else if (sent.length || missed) putLeftWaiting({ sent, missed });
});
addEventListener("pageshow", async () => {
  const left = takeLeftWaiting();
  if (!left) return;
  if (left.missed)
    say("Your last change was not saved: its form had already been sent.", "warning");
  if (!left.sent) say("Your last tap was not done: you left its page while it waited.", "warning");
  else if ((await Promise.all(left.sent.map(wasDone))).includes(false))
    say(
      "Your last tap may not have been done: you left its page before the answer came.",
      "warning",
    );
});
