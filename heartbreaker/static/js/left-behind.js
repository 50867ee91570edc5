// Tells the next page of any tap, change or answer that leaving this one has cut short.
import { inDoubtFrom, onTheirWay, wasDone } from "./attempts.js";
import { released } from "./pressing.js";
import { TIME_TO_READ } from "./refusals.js";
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
const REFUSED = "A tap or save on the last page was not done: it was refused as you left.";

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

// It could be taken to mean a later tap, so it goes once one is done and it has been read.
function sayUntil(laterDone, words) {
  const toast = say(words, "warning");
  setTimeout(() => laterDone.then(released).then(() => toast.remove()), TIME_TO_READ);
  return toast;
}

addEventListener("pageshow", async () => {
  const left = takeLeftWaiting();
  if (!left) return;
  const laterDone = new Promise((resolve) => addEventListener("act:done", resolve));
  const warn = (words) => sayUntil(laterDone, words);
  for (const words of new Set(left.unread)) warn(words);
  if (left.missed) warn("Your last change was not saved: its form had already been sent.");
  if (!left.sent) return warn("Your last tap was not done: you left its page while it waited.");
  const areDone = async () => (await Promise.all(left.sent.map(wasDone))).every(Boolean);
  if (await areDone()) return;
  const toast = warn("A tap on the last page may not have been done: you left before its answer.");
  for (const name of ["page:morphed", "act:arrived"])
    document.addEventListener(name, async () => {
      if (toast.isConnected && (await areDone())) released().then(() => toast.remove());
    });
});
