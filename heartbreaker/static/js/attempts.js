// An attempt is one act as it was meant: its address, its values and its `Idempotency-Key`.
// Until it is answered it keeps all three, whatever becomes of the form.
import { fetchText } from "./refresh.js";
import { clearRefusals, isSameForm } from "./refusals.js";
import { element, say } from "./toasts.js";
import { busy } from "./turns.js";

const ASKING_AFTER = [1, 2, 4, 8, 15, 30, 60].map((seconds) => seconds * 1000);
const saidJoined = new Set();
const unanswered = new Map();
const carried = new WeakMap();

// crypto.randomUUID is missing over plain HTTP, which is how a LAN is served.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const describe = ([name, value]) => [
  name,
  value instanceof File ? [value.name, value.size] : value,
];

// The same tap again, while the first is still in doubt, is the same attempt.
export function attemptFor({ elt, path, formData }, origin) {
  if (carried.has(elt)) return carried.get(elt);
  const fields = [...formData];
  const meant = fields.filter(([name]) => name !== "csrfmiddlewaretoken");
  const act = JSON.stringify([path, meant.map(describe).sort()]);
  const key = inDoubtFrom(elt).find((one) => one.isUnchanged?.())?.key ?? newKey();
  if (!unanswered.has(act))
    unanswered.set(act, { act, path, fields, key, asked: 0, next: new Map() });
  const { shows } = elt.dataset;
  const shownBefore = shows && document.querySelector(shows) !== null;
  return Object.assign(unanswered.get(act), origin, { shows, shownBefore });
}

// One that an earlier page sent has no `path`: it can be asked about, but not sent again.
// Its form goes under its key while that `isUnchanged`, so that only one of the two can land.
export function inherit(key, origin) {
  const attempt = { act: key, key, asked: 0, ...origin };
  unanswered.set(key, attempt);
  keepAsking(attempt);
  return attempt;
}

export const onTheirWay = () => [...unanswered.values()].filter(({ out }) => out);
export const inDoubtFrom = (form) =>
  [...unanswered.values()].filter((one) => isSameForm(one.form, form));

export function answered(attempt) {
  unanswered.delete(attempt.act);
  clearTimeout(attempt.timer);
}

// It goes in a form of its own, since the one that was tapped may have changed or gone.
export async function sendAgain(attempt) {
  if (attempt.out) return;
  const carrier = element("form", { hidden: true, enctype: attempt.form.enctype });
  carrier.setAttribute("hx-post", attempt.path);
  carrier.setAttribute("hx-swap", "none");
  carried.set(carrier, attempt);
  document.body.append(carrier);
  // A second failure is shown like the first, so the promise has nothing to add.
  await htmx.ajax("post", attempt.path, { source: carrier }).catch(() => {});
  carrier.remove();
}

// An act's answer says so, and so does each answer to whether it arrived.
export function sayIfJoined(key, header) {
  const words = header && decodeURI(header);
  if (words && !saidJoined.has(key)) say(words, "warning");
  if (words) saidJoined.add(key);
  return words;
}

// Null if the server could not be asked. Another tab tells of its own save’s join.
export async function hasArrived(key, isOwn = true) {
  const { response, text } = await fetchText(`${document.body.dataset.arrived}?key=${key}`);
  if (!response?.headers.has("Heartbreaker-Answer") || response.status >= 429) return null;
  if (isOwn) sayIfJoined(key, response.headers.get("Heartbreaker-Joined"));
  return response.ok && !response.redirected && JSON.parse(text).arrived;
}

// An anonymous act leaves no receipt. Its form says in `data-shows` what it would have put here.
export async function wasDone({ key, shows }) {
  return shows ? Boolean(document.querySelector(shows)) : hasArrived(key);
}

// It has no answer to fetch either: sent again, a pause could arrive after it has been lifted.
// But one that the page showed before the tap may be long over, and proves nothing.
export const needsNoAnswer = ({ shows, shownBefore }) => Boolean(shows) && !shownBefore;

// Only an act that did arrive is sent again unasked, which fetches its answer and does nothing.
// If its form has gone on to another act, that answer would be taken for the other's.
async function ask(attempt) {
  const inDoubt = () => unanswered.get(attempt.act) === attempt && !attempt.out;
  if (!(inDoubt() && (await wasDone(attempt)) && inDoubt())) return;
  if (needsNoAnswer(attempt)) clearRefusals(attempt.form, attempt.form);
  else if (attempt.path && !busy.has(attempt.form)) return sendAgain(attempt);
  noteArrived(attempt);
}

export function noteArrived(attempt) {
  answered(attempt);
  document.dispatchEvent(new CustomEvent("act:arrived", { detail: attempt }));
}

export function keepAsking(attempt) {
  clearTimeout(attempt.timer);
  if (attempt.asked >= ASKING_AFTER.length) return;
  attempt.timer = setTimeout(() => {
    attempt.asked++;
    keepAsking(attempt);
    ask(attempt);
  }, ASKING_AFTER[attempt.asked]);
}

// A page that is catching up may be about to show the very act that seemed lost.
document.addEventListener("page:morphed", () => unanswered.forEach(ask));
addEventListener("online", () => unanswered.forEach(ask));
