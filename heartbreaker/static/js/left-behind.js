// Tells the next page of any tap or change that leaving this one has cut short, or any answer unread.
import { inDoubtFrom, onTheirWay, wasDone } from "./attempts.js";
import { released } from "./pressing.js";
import { isTickedSince } from "./sent-forms.js";
import { say } from "./toasts.js";
import { busy, queues } from "./turns.js";
import { isTouched } from "./typing.js";
import { isKept } from "./unsent.js";
import { putLeftWaiting, takeLeftWaiting } from "./unsent-store.js";

const holdsUpAnother = (out) =>
  queues.some((waitsFor) => waitsFor(out)) ||
  (out.form.matches("[data-submit-on-change]") && isTickedSince(out));

// A form can be used until the page that it leads to has come. Late words are handed back there.
function isChangedTooLate(out) {
  const unkept = `select, [type=number]${isKept(out.form) ? "" : ", [type=text]"}`;
  const isChanged = ([field, sent]) =>
    !out.form.contains(field) ||
    (field.matches(unkept) && isTouched(field) && field.value !== sent);
  return out.ledTo && (out.typed.some(isChanged) || isTickedSince(out));
}

// Safari fails what is on its way as soon as a link is tapped, and says so on a page that is going.
// Each act that has failed since the last was sent is kept, with whether another waited for it.
const failed = new Map();
const warned = new Map(); // By form, what its last answer has to tell, and since when.
const TOO_BRIEF = 1500;
const REFUSED = "Your last tap or save was not done: it was refused as you left its page.";

function noteFailure({ detail: { form, key } }) {
  const attempt = inDoubtFrom(form).find((one) => one.key === key);
  if (attempt) failed.set(attempt, holdsUpAnother(attempt));
  else warned.set(form, [REFUSED, Date.now()]);
}

addEventListener("act:failed", noteFailure, true); // Before any queue is emptied.
addEventListener("act:sent", ({ detail: { form } }) => {
  failed.clear();
  warned.delete(form);
});
addEventListener("act:done", ({ detail: { form, joined } }) => {
  if (joined) warned.set(form, [joined, Date.now()]);
});

// Leaving also cuts short what is on its way, such as an upload.
addEventListener("pagehide", () => {
  const unheard = [...failed.keys()].filter((one) => inDoubtFrom(one.form).includes(one));
  const dropped = unheard.some((one) => failed.get(one));
  failed.clear();
  const sent = [...onTheirWay(), ...unheard].map(({ key, shows }) => ({ key, shows }));
  const missed = [...busy.values()].some(isChangedTooLate);
  const unread = [...warned].flatMap(([form, [words, at]]) =>
    busy.has(form) || Date.now() - at < TOO_BRIEF ? words : [],
  );
  warned.clear();
  if (dropped || [...busy.values(), ...onTheirWay()].some(holdsUpAnother))
    putLeftWaiting({ unread });
  else if (sent.length || missed || unread.length) putLeftWaiting({ sent, missed, unread });
});

// Once a later tap is done, it would be taken to mean that one.
function sayOfLastTap(words) {
  const toast = say(words, "warning");
  addEventListener("act:done", () => released().then(() => toast.remove()), { once: true });
  return toast;
}

addEventListener("pageshow", async () => {
  const left = takeLeftWaiting();
  if (!left) return;
  for (const words of new Set(left.unread)) sayOfLastTap(words);
  if (left.missed) sayOfLastTap("Your last change was not saved: its form had already been sent.");
  if (!left.sent)
    return sayOfLastTap("Your last tap was not done: you left its page while it waited.");
  const areDone = async () => (await Promise.all(left.sent.map(wasDone))).every(Boolean);
  if (await areDone()) return;
  const toast = sayOfLastTap(
    "Your last tap may not have been done: you left its page before the answer came.",
  );
  for (const name of ["page:morphed", "act:arrived"])
    document.addEventListener(name, async () => {
      if (toast.isConnected && (await areDone())) released().then(() => toast.remove());
    });
});
