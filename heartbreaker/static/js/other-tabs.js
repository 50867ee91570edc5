// Keeps a form's unsent text in step with the same form in another tab, or in a later page.
import { hasArrived } from "./attempts.js";
import { FORMS, keyOf, takeSnapshot } from "./snapshots.js";
import { say } from "./toasts.js";
import {
  isTouched,
  moveStart,
  reset,
  startOf,
  typedFields,
  typeInto,
  withdrawHandedBack,
} from "./typing.js";
import { copies, hold, put, quietly, reclaim, setLeft, typedHere } from "./unsent.js";
import * as store from "./unsent-store.js";

// Words that another tab has made secret are so here too, unless their readers were chosen here.
// A mere copy follows even if its words have been reworded there.
function takeReaders(key, kept) {
  const ticks = new Map(kept?.values);
  const isTicked = ({ name, value }) =>
    value !== "public" && ticks.get(`${name} ${value}`) === true;
  for (const [form, [heldAs, draft]] of typedHere) {
    const boxes = [...form.querySelectorAll("[name=to], [name=secrecy]")];
    if (heldAs !== key || !draft.words || !boxes.some(isTicked)) continue;
    const [isPart, isCopy] = [kept.words.includes(draft.words), copies.has(form)];
    if (!(boxes.some(isTouched) ? isPart && isCopy : isPart || isCopy)) continue;
    for (const box of boxes)
      if (box.checked !== isTicked(box)) quietly(() => typeInto(box, isTicked(box)));
    hold(form, key, { ...draft, ...takeSnapshot(form) });
    copies.add(form);
  }
}
store.onKeptElsewhere(takeReaders);

// Another tab has saved this very draft, or has written on and saved that.
store.onSavedElsewhere((savedKey, saved) => {
  for (const [form, [key, draft]] of typedHere) {
    const isPart = key === savedKey && draft.words && saved.words.includes(draft.words);
    if (isPart || draft.words === saved.words) typedHere.delete(form);
    if (isPart) goOnFrom(form, draft, saved);
  }
});

// Or an edit here would be merged with that save as if with someone else's, and a new thing made twice.
async function goOnFrom(form, draft, saved) {
  const theirs = new Map(saved.values);
  const isSaved = ([name, value]) => {
    const field = form.elements[name.split(" ")[0]];
    const addsWords = field?.type === "textarea" && !field.defaultValue.includes(value);
    return addsWords ? theirs.get(name)?.startsWith(value) : theirs.get(name) === value;
  };
  const edits = typedFields(form)
    .filter(startOf)
    .map((field) => [field, field.value]);
  if (!(await hasArrived(saved.sentAs, false))) return;
  for (const [field, value] of edits) {
    if (!isSaved([`${field.name} 1`, value])) continue;
    moveStart(field, value);
    form.querySelector(".unsent")?.remove();
  }
  if (edits.length || typedHere.has(form) || draft.markup !== saved.markup) return;
  if (!draft.values.every(isSaved)) return;
  // Rows cannot be taken back, nor a sheet's start be moved.
  if (draft.markup) return location.reload();
  quietly(() => reset(form));
  say("You sent that from another tab.", "info");
}

// Another tab may have the same form open, and have written over this one's text or discarded it.
let isGone = false;
for (const name of ["pagehide", "pageshow", "visibilitychange"])
  addEventListener(name, () => {
    if (name !== "visibilitychange") isGone = name === "pagehide";
    setLeft(isGone || (document.hidden && (store.tab ?? true)));
    for (const [key] of typedHere.values()) takeReaders(key, store.get(key));
    for (const [form, [key, snapshot]] of typedHere) {
      if (form.isConnected && keyOf(form) === key) reclaim(key, snapshot);
      else typedHere.delete(form);
    }
  });

// Safari keeps a page for Back, whose text may by then be sent or written on from a later one.
addEventListener("pagehide", () => {
  const stored = [...typedHere].filter(([, [key]]) => store.get(key));
  for (const [form] of stored) typedHere.delete(form);
  const draftIn = (kept) => JSON.stringify([kept?.values, kept?.markup]);
  const isBehind = ([, [key, snapshot]]) => draftIn(store.get(key)) !== draftIn(snapshot);
  const takeUp = () => {
    if (stored.some(isBehind)) location.reload();
    else for (const [form, [, snapshot]] of stored) put(form, snapshot);
  };
  addEventListener("pageshow", takeUp, { once: true });
});

// A page that is being filled in stays where it is, for whoever has the browser next.
store.onSignedOutElsewhere(() => {
  for (const form of document.querySelectorAll(FORMS)) reset(form);
  withdrawHandedBack();
});
