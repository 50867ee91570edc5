// Puts kept text back into its form unasked, with a way to discard it.
import { answered, hasArrived, inDoubtFrom, inherit, noteArrived } from "./attempts.js";
import { released } from "./pressing.js";
import { noteOwnAct, refresh } from "./refresh.js";
import { asSent, goOnFromSent } from "./sent-forms.js";
import { FORMS, fits, keyOf } from "./snapshots.js";
import { handBackKept } from "./strays.js";
import { element, offerBack, say } from "./toasts.js";
import {
  handBack,
  isDirty,
  repeats,
  startOf,
  touchedFields,
  typedFields,
  typeInto,
} from "./typing.js";
import {
  answeredInPlace,
  copies,
  isKept,
  offered,
  putBack,
  typedHere,
  unheard,
  write,
} from "./unsent.js";
import * as store from "./unsent-store.js";

const SAVED_BEFORE = "Your save did arrive. You had not sent this change, so it was kept.";
let notes = 0;

function restoreAll() {
  const addresses = new Set(store.keys().map((key) => key.split(" ")[0]));
  for (const form of document.querySelectorAll(FORMS)) {
    if (!addresses.has(form.getAttribute("hx-post")) || !isKept(form)) continue;
    const key = keyOf(form);
    if (offered.get(form) === key || answeredInPlace.has(key) || isDirty(form)) continue;
    offered.set(form, key);
    const snapshot = store.get(key);
    if (snapshot) restore(form, key, snapshot);
  }
}

async function restore(form, key, snapshot) {
  // The page may have been left between sending it and hearing that it was saved.
  const { sentAs, after } = snapshot;
  if (sentAs && (await hasArrived(sentAs))) return store.remove(key);
  const isSaved = after && after.key !== sentAs && (await hasArrived(after.key));
  if (isSaved && snapshot.markup) return handBackKept(key, snapshot);
  await released();
  if (isDirty(form)) return;
  if (!fits(form, snapshot)) return handBackKept(key, snapshot);
  const takeOut = putBack(form, key, snapshot);
  if (!takeOut) return store.remove(key); // Or it would come back after a later edit.
  // Or it would be sent unseen. A menu says on its face what is chosen in it.
  const restored = touchedFields(form).filter((field) => !field.closest(".menu"));
  for (const folded of document.querySelectorAll("details:not([open])"))
    if ([form, ...restored].some((part) => folded.contains(part))) folded.open = true;
  form.prepend(note(() => discard(form, key, takeOut)));
  const save = after && inheritSave(form, snapshot, takeOut);
  if (isSaved) noteArrived(save);
}

// A page may be loaded again before a slow save lands. A correction would then be merged with it.
function inheritSave(form, { after, sentAs }, takeOut) {
  const [held, texts] = [asSent(form), new Map(after.texts)];
  const typed = held.typed.map(([field, value]) => [field, texts.get(field.name) ?? value]);
  const unedited = typed.flatMap(([field]) =>
    startOf(field) && !texts.has(field.name) ? field : [],
  );
  const isUnchanged = () => sentAs === after.key && copies.has(form);
  unheard.set(form, after);
  return inherit(after.key, { ...held, form, typed, unedited, after, takeOut, isUnchanged });
}

document.addEventListener("act:arrived", async ({ detail: attempt }) => {
  const { form, path, after, takeOut, isUnchanged } = attempt;
  if (path) return;
  await released();
  const later = !isUnchanged() && typedHere.get(form)?.[1];
  if (isUnchanged() || later?.markup) {
    takeOut();
    if (later) handBack(later.words); // A sheet's start cannot be moved.
    say("What you sent before this page loaded has arrived.", "success");
    noteOwnAct(null, form);
    return refresh({ upTo: 0 });
  }
  goOnFromSent(attempt);
  noteSaved(form, after);
});

// A line that was said leaves its box. Anything else that is new could be made a second time.
function noteSaved(form, { texts }) {
  if (!repeats(form)) {
    for (const words of form.querySelectorAll(".unsent span")) words.textContent = SAVED_BEFORE;
    return;
  }
  unheard.delete(form);
  for (const [name, line] of texts) {
    const box = form.elements[name];
    if (box.value.startsWith(line)) typeInto(box, box.value.slice(line.length).trimStart());
  }
}

for (const name of ["act:sent", "reset"])
  document.addEventListener(name, ({ target, detail }) => {
    for (const attempt of inDoubtFrom(detail?.form ?? target)) if (!attempt.path) answered(attempt);
  });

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
  // Another window may have written over what is stored.
  const snapshot = typedHere.get(form)?.[1] ?? store.get(key);
  if (store.get(key)?.words === snapshot?.words) store.remove(key); // For any other tab too.
  takeOut();
  typedFields(form)[0]?.focus({ preventScroll: true });
  if (!snapshot) return;
  offerBack("Discarded.", "Bring it back", () => {
    if (isDirty(form) || !form.isConnected) return handBack(snapshot.words);
    write(key, snapshot);
    restore(form, key, snapshot);
  });
}

// A dialog's form comes later than the page, and an update may turn one form into another.
const hasForm = (node) => node.matches?.(FORMS) || node.querySelector?.(FORMS);
new MutationObserver((changes) => {
  if (changes.some(({ addedNodes }) => [...addedNodes].some(hasForm))) restoreAll();
}).observe(document.body, { childList: true, subtree: true });
document.addEventListener("page:morphed", restoreAll);
document.addEventListener("DOMContentLoaded", restoreAll);
