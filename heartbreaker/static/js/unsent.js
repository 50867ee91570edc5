// Keeps what is typed in any form of more than a line, in this browser, until it is saved.
import { hasArrived } from "./attempts.js";
import { released } from "./pressing.js";
import { applySnapshot, subjectOf, takeSnapshot } from "./snapshots.js";
import { element, say } from "./toasts.js";
import { handBack, isDirty, typedFields } from "./typing.js";
import * as store from "./unsent-store.js";

const FORMS = "form[hx-post]";
const offered = new WeakMap();
const answeredInPlace = new Set();
let restoring = false;
let notes = 0;

function isKept(form) {
  if (!form?.matches(FORMS) || form.querySelector("[type=password]")) return false;
  return Boolean(form.querySelector("textarea")) || typedFields(form).length > 1;
}

const here = () => location.pathname + location.search;
const address = (form) => form.getAttribute("hx-post");
const keyOf = (form) => `${address(form)} ${JSON.stringify(subjectOf(form))}`;

function keep(form) {
  if (restoring || !isKept(form)) return;
  offered.set(form, keyOf(form));
  const snapshot = takeSnapshot(form);
  const page = form.closest("dialog[data-loaded]") ? null : here();
  if (snapshot) store.put(keyOf(form), { ...snapshot, page });
  else store.remove(keyOf(form));
}

function restoreAll() {
  const addresses = new Set(store.keys().map((key) => key.split(" ")[0]));
  for (const form of document.querySelectorAll(FORMS)) {
    if (!addresses.has(address(form)) || !isKept(form)) continue;
    const key = keyOf(form);
    if (offered.get(form) === key || answeredInPlace.has(key) || isDirty(form)) continue;
    offered.set(form, key);
    const snapshot = store.get(key);
    if (snapshot) restore(form, key, snapshot);
  }
}

async function restore(form, key, snapshot) {
  // The page may have been left between sending it and hearing that it was saved.
  if (snapshot.sentAs && (await hasArrived(snapshot.sentAs))) return store.remove(key);
  await released();
  if (isDirty(form)) return;
  restoring = true;
  const takeOut = applySnapshot(form, snapshot);
  restoring = false;
  if (!takeOut) return;
  for (let node = form; node; node = node.parentElement)
    if (node.matches("details")) node.open = true;
  form.prepend(note(() => discard(form, key, takeOut)));
}

// What it was typed for has gone from this page, or become something else.
async function handBackStrays() {
  const kept = store.keys().filter((key) => store.get(key).page === here());
  if (!kept.length) return;
  const present = new Set([...document.querySelectorAll(FORMS)].map(keyOf));
  for (const key of kept.filter((each) => !present.has(each))) {
    const { words, sentAs } = store.get(key);
    if (!words.trim() || (sentAs && (await hasArrived(sentAs)))) store.remove(key);
    else handBack(words).lastElementChild.addEventListener("click", () => store.remove(key));
  }
}

function note(onclick) {
  const made = element("p", { className: "unsent", id: `unsent-${++notes}` });
  made.dataset.shown = "";
  made.append(
    element("span", { textContent: "You had not sent this, so it was kept." }),
    element("button", { type: "button", className: "quiet", textContent: "Discard it", onclick }),
  );
  return made;
}

function discard(form, key, takeOut) {
  const snapshot = store.get(key);
  takeOut();
  typedFields(form)[0]?.focus({ preventScroll: true });
  if (!snapshot) return;
  const back = element("button", { textContent: "Bring it back" });
  back.addEventListener("click", () => {
    back.parentElement.remove();
    store.put(key, snapshot);
    restore(form, key, snapshot);
  });
  say("Discarded.", "info", back);
}

function forget(form) {
  if (isKept(form)) store.remove(keyOf(form));
  form.querySelector(".unsent")?.remove();
}

// A preview's text is saved by another form, which carries it.
function forgetPreviewed(fields) {
  const words = (text) => String(text).split(/\s+/).join(" ").trim();
  const sent = new Set(fields.map(([, value]) => words(value)));
  for (const key of answeredInPlace) {
    if (store.get(key)?.values.some(([, value]) => sent.has(words(value)))) store.remove(key);
  }
}

document.addEventListener("input", ({ target }) => keep(target.closest("form")));
document.addEventListener("reset", ({ target }) => forget(target));

document.addEventListener("act:sent", ({ detail: { form, key } }) => {
  const snapshot = isKept(form) && store.get(keyOf(form));
  if (snapshot) store.put(keyOf(form), { ...snapshot, sentAs: key });
});

document.addEventListener("act:done", ({ detail: { form, fields } }) => {
  forget(form);
  forgetPreviewed(fields);
});

// The server answers such a form with the form itself, which is newer than what is kept.
document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, shouldSwap } }) => {
  const form = requestConfig.elt;
  if (shouldSwap && isKept(form) && form.getAttribute("hx-swap") !== "none")
    answeredInPlace.add(keyOf(form));
});

// A dialog's form comes later than the page, and an update may turn one form into another.
const hasForm = (node) => node.matches?.(FORMS) || node.querySelector?.(FORMS);
new MutationObserver((changes) => {
  if (changes.some(({ addedNodes }) => [...addedNodes].some(hasForm))) restoreAll();
}).observe(document.body, { childList: true, subtree: true });
document.addEventListener("page:morphed", restoreAll);
document.addEventListener("DOMContentLoaded", restoreAll);
document.addEventListener("DOMContentLoaded", handBackStrays);
