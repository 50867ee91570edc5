// Keeps what is typed in any form of more than a line, in this browser, until it is saved.
import { dialogAddress } from "./dialogs.js";
import { isLeaving } from "./refresh.js";
import { applySnapshot, FORMS, keyOf, takeSnapshot } from "./snapshots.js";
import { handBackAgain, isWrittenIn, repeats, startOf, typedFields, wordsOf } from "./typing.js";
import * as store from "./unsent-store.js";

const KEPT_ALONE = "textarea, [data-prose], [data-counts], [name=was_secrecy]";
export const offered = new WeakMap();
export const typedHere = new Map();
export const copies = new WeakSet(); // Forms whose draft came from the store, and is not typed in.
export const answeredInPlace = new Set();
const homes = new WeakMap(); // The form that a field's words were kept from, and under which key.
const lastSent = new WeakMap();
const firstSent = new WeakMap(); // By key, what a form's fields held when each act first went.
export const unheard = new WeakMap(); // A save with no answer yet, and the texts that it would change.
let restoring = false;
let left = false; // Or true once this page has gone, or its tab's id while that is out of sight.
let strays = 0;

export function setLeft(isLeft) {
  left = isLeft;
}

// What is done to a form meanwhile does not reach the store.
export function quietly(change) {
  restoring = true;
  const result = change();
  restoring = false;
  return result;
}

export function isKept(form) {
  if (!form?.matches(FORMS) || form.querySelector("[type=password]")) return false;
  return Boolean(form.querySelector(KEPT_ALONE)) || typedFields(form).length > 1;
}

function keep(form) {
  if (restoring || !isKept(form)) return;
  if (lastSent.get(form)?.ledAway) return keepLate(form, lastSent.get(form));
  offered.set(form, keyOf(form));
  copies.delete(form);
  const [snapshot, after] = [takeSnapshot(form), unheard.get(form)];
  // What is typed over a line may come to begin as that did.
  if (after && repeats(form))
    after.texts = after.texts.filter(([name, line]) => form.elements[name].value.startsWith(line));
  const page = dialogAddress(form) ?? store.here();
  if (snapshot) put(form, { ...snapshot, page, after });
  else remove(form);
}

// What is typed after saving a form that leads to another page is a stray, for that page to show.
function keepLate(form, { key, values }) {
  const late = typedFields(form).filter((field) => field.value !== values.get(field));
  const words = late.map(wordsOf).filter(Boolean).join("\n\n");
  if (words.trim()) store.put(`${keyOf(form)} ${key}`, { words, page: store.here() });
}

export function put(form, snapshot) {
  hold(form, keyOf(form), snapshot);
  write(keyOf(form), snapshot);
}

export function hold(form, key, snapshot) {
  typedHere.set(form, [key, snapshot]);
  for (const field of typedFields(form)) homes.set(field, { form, key });
}

function remove(form) {
  typedHere.delete(form);
  write(keyOf(form), null);
}

// A closed dialog cannot keep its text again, nor a tab that was left or may be killed out of sight.
// That moves to a key which no form has: a stray's.
export function write(key, snapshot, isLeft = left) {
  const other = store.get(key);
  if (other?.left && !snapshot?.words.includes(other.words)) store.put(`${key} ${other.at}`, other);
  // Another tab that is out of sight still counts on the draft that this one has copied.
  const isAnothers = typeof other?.left === "string" && other.left !== store.tab;
  const isCopy = isAnothers && other.words === snapshot?.words;
  if (snapshot) store.put(key, { ...snapshot, left: isCopy ? other.left : isLeft });
  else store.remove(key);
}

// Its text may have been cleared by the answer to a save from before the dialog was opened again.
function keepClosed(dialog) {
  for (const form of dialog.querySelectorAll(FORMS))
    if (typedHere.has(form)) reclaim(...typedHere.get(form), true);
}

export function reclaim(key, snapshot, isLeft) {
  for (const stray of store.keys().filter((other) => other.startsWith(`${key} `)))
    if (store.get(stray).words === snapshot.words) store.remove(stray);
  write(key, snapshot, isLeft);
}

// Returns a function that takes it out again, or null if the form already says all of it.
export function putBack(form, key, snapshot) {
  if (store.get(key)) write(key, snapshot);
  const takeOut = quietly(() => applySnapshot(form, snapshot));
  if (!takeOut) return null;
  hold(form, key, snapshot);
  copies.add(form);
  return takeOut;
}

function forget(form) {
  unheard.delete(form);
  if (!restoring && isKept(form)) remove(form);
  form.querySelector(".unsent")?.remove();
}

const tidied = (text) => String(text).split(/\s+/).join(" ").trim();

// A preview's text is saved by another form, which carries it.
function forgetPreviewed(fields) {
  const sent = new Set(fields.map(([, value]) => tidied(value)));
  const isSent = (snapshot) => snapshot?.values.some(([, value]) => sent.has(tidied(value)));
  for (const key of answeredInPlace) if (isSent(store.get(key))) store.remove(key);
  for (const [form, [key, snapshot]] of typedHere)
    if (answeredInPlace.has(key) && isSent(snapshot)) typedHere.delete(form);
}

function letGo(field) {
  if (!homes.has(field)) return;
  const [{ form, key }, words] = [homes.get(field), wordsOf(field)];
  store.removeWords(key, words);
  // Or leaving the page would keep them again.
  const [heldAs, held] = typedHere.get(form) ?? [];
  if (heldAs !== key) return;
  const rest = store.without(held, words);
  if (rest.words.trim()) typedHere.set(form, [key, rest]);
  else typedHere.delete(form);
}

// An update may move a field to another form, or take it away after another tab wrote over its text.
document.addEventListener("words:updated", ({ detail: field }) => {
  const { form, key } = homes.get(field) ?? {};
  if (!form || (field.isConnected && field.form === form)) return;
  const words = wordsOf(field);
  if (field.isConnected) {
    letGo(field);
    keep(field.form);
  } else if (typedHere.has(form) && isWrittenIn(field) && !store.holding(key, words).length)
    store.put(`${key} ${Date.now()} ${++strays}`, { words, page: store.here() });
});
document.addEventListener("words:dismissed", ({ detail: field }) => letGo(field));

document.addEventListener("input", ({ target }) => keep(target.closest("form")));
document.addEventListener("reset", ({ target }) => forget(target));

const carries = (fields, { name, value }) =>
  fields.some((sent) => sent[0] === name && tidied(sent[1]) === tidied(value));

// A retry, or a line that waited its turn, goes without what has been typed since.
function carriesAll(form, fields) {
  const written = typedFields(form).filter((field) => !field.disabled && isWrittenIn(field));
  return written.every((field) => carries(fields, field));
}

// An act may go again after a later one from its form, and still carries only its own words.
function heldFor(form, key) {
  const acts = firstSent.get(form) ?? new Map();
  if (!acts.has(key)) acts.set(key, new Map(typedFields(form).map((one) => [one, one.value])));
  firstSent.set(form, acts);
  return acts.get(key);
}

// A text that a save leaves alone keeps its start, whether or not that arrives.
function isReworded(field) {
  const was = startOf(field)?.value ?? (field.matches("textarea") ? field.defaultValue : null);
  return was !== null && was.trim() !== field.value.trim();
}

document.addEventListener("act:sent", ({ detail: { form, key, fields } }) => {
  copies.delete(form);
  if (lastSent.get(form)?.key !== key) {
    const values = heldFor(form, key);
    lastSent.set(form, { key, values });
    const texts = [...values].filter(([field]) => isReworded(field));
    // A box may hold further lines, which wait their turn.
    const went = new Map(repeats(form) ? fields : []);
    unheard.set(form, {
      key,
      texts: texts.map(([{ name }, all]) => [name, went.get(name) ?? all]),
    });
  }
  if (!typedHere.has(form)) return;
  const [, draft] = typedHere.get(form);
  // Its start has moved if an earlier save was found to have arrived.
  const { values } = (!repeats(form) && takeSnapshot(form)) || draft;
  const sentAs = carriesAll(form, fields) ? key : draft.sentAs;
  put(form, { ...draft, values, sentAs, after: unheard.get(form) });
});

document.addEventListener("act:done", ({ detail: { form, key, fields } }) => {
  firstSent.get(form)?.delete(key);
  forget(form);
  forgetPreviewed(fields);
  handBackAgain([...(lastSent.get(form)?.values.keys() ?? [])], (field) => carries(fields, field));
  queueMicrotask(() => {
    if (!isLeaving() || !lastSent.has(form)) return;
    lastSent.get(form).ledAway = true;
    keep(form);
  });
});

// The server answers such a form with the form itself, which is newer than what is kept.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, shouldSwap } }) => {
  const form = requestConfig.elt;
  if (shouldSwap && isKept(form) && form.getAttribute("hx-swap") !== "none")
    answeredInPlace.add(keyOf(form));
});
// The new form takes over the text, which another tab may yet write over.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const form of target.querySelectorAll(FORMS))
    if (answeredInPlace.has(keyOf(form))) keep(form);
});

new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ removedNodes }) => [...removedNodes]))
    if (node.nodeName === "DIALOG" && !node.isConnected) keepClosed(node);
}).observe(document.body, { childList: true, subtree: true });
document.dispatchEvent(new Event("unsent:listening"));
