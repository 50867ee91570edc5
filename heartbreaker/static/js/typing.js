// Remembers which fields someone has changed and not yet sent, so that no update wipes them.
import { element, offerBack, say } from "./toasts.js";
import * as store from "./unsent-store.js";

const touched = new WeakSet();
const handedBack = new WeakMap();
const FIELDS = "input, textarea, select";
let handed = 0;

export const catchingUp = new WeakMap(); // And whether its act was refused as out of date.
export const isTouched = (field) => touched.has(field);
export const isDirty = (form) => [...form.querySelectorAll(FIELDS)].some(isTouched);
export const touchedFields = (root) => [...root.querySelectorAll(FIELDS)].filter(isTouched);
export const isWrittenIn = ({ value, defaultValue }) => value !== defaultValue;
export const startOf = ({ form, name }) => form?.elements.namedItem(`was_${name}`);
// A sheet's edit starts from one `base`, which no script can move.
export const isSheet = (form) => Boolean(form?.elements.base);
// Each tap on such a form is one more act, as a draw is. On any other it replaces the last.
export const repeats = (form) => form.matches("[data-repeats]");

// Those `spared` leave the form meanwhile, and so keep their caret and any word being composed.
export function reset(form, spared = []) {
  for (const field of spared) field.setAttribute("form", "");
  HTMLFormElement.prototype.reset.call(form); // A field named "reset" would shadow the method.
  for (const field of spared) field.removeAttribute("form");
}

// An edit goes on from what has been saved of it, or it would be merged with itself.
export function moveStart(field, saved) {
  if (startOf(field)) [startOf(field).value, field.defaultValue] = [saved, saved];
}

const NOT_TYPED = ["hidden", "checkbox", "radio", "range", "file", "password"];
const isTyped = ({ type }) => !NOT_TYPED.includes(type);
export const typedFields = (form) => [...form.querySelectorAll("input, textarea")].filter(isTyped);

const isNumber = ({ type }) => type === "number";

// A box of several lines with nothing between them says how they are to be kept.
export const keptAs = new WeakMap();
export const keptValue = (field) => keptAs.get(field)?.() ?? field.value;

// Away from its form, a number means something only beside what it counts.
export function wordsOf(field) {
  const { value, dataset } = field;
  if (!isNumber(field)) return keptValue(field);
  return dataset.counts && value && isWrittenIn(field) ? `${dataset.counts}: ${value}` : "";
}

// A slow answer must not take the focus from whoever has gone on to write something else.
export function isWritingOutside(part) {
  const field = document.activeElement;
  return field.matches("input, textarea") && isTyped(field) && !part.contains(field);
}

// Safari tells only by its code that a key accepted a word from an input method, such as Japanese.
export const isComposing = (press) => press.isComposing || press.keyCode === 229;

// As the reader would, so that whatever watches the field follows.
export function typeInto(field, value) {
  const isChoice = typeof value === "boolean";
  if (isChoice) field.checked = value;
  else if (field !== document.activeElement || field.value !== value) field.value = value;
  if (field.type === "hidden") return;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (isChoice && !field.closest("[data-submit-on-change]"))
    field.dispatchEvent(new Event("change", { bubbles: true }));
}

// When an update takes away the very form that someone was writing in, hand their words back.
export function rescue(fields) {
  const written = fields.filter((field) => ["text", "textarea", "number"].includes(field.type));
  const worded = written.filter((field) => wordsOf(field).trim());
  for (const field of worded) tell("words:updated", field);
  const gone = worded.filter((field) => !field.isConnected);
  for (const field of gone) if (!isNumber(field)) handBackFields([field]);
  if (gone.some(isNumber)) handBackFields(gone.filter(isNumber));
}

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const isStored = (field) => store.keys().some((key) => store.holding(key, wordsOf(field)).length);

function handBackFields(fields) {
  const words = fields.map(wordsOf).join("\n\n");
  const dismiss = () => {
    for (const field of fields) tell("words:dismissed", field);
  };
  const letGo = fields.every(isStored) ? dismiss : setAside(words);
  const notice = { fields, letGo, toast: handBack(words, letGo) };
  for (const field of fields) handedBack.set(field, notice);
}

// A form may go before its late answer comes. What that saved is no longer handed back, and the
// rest is set aside, since its form keeps it no more.
export function handBackAgain(ofForm, isSaved) {
  for (const field of ofForm) {
    const { fields, letGo, toast } = handedBack.get(field) ?? {};
    if (!toast?.isConnected) continue;
    toast.remove();
    letGo();
    const unsaved = fields.filter((one) => !(ofForm.includes(one) && isSaved(one)));
    if (unsaved.length) handBackFields(unsaved);
  }
}

// Words that no form keeps wait as a stray, or the next page would be without them.
function setAside(words) {
  const key = `aside ${Date.now()} ${handed}`;
  store.put(key, { words, page: store.here() });
  return () => store.remove(key);
}

export function handBack(value, onDismissed = setAside(value)) {
  const words = element("textarea", { value, readOnly: true, id: `handed-back-${++handed}` });
  words.setAttribute("aria-label", "What you had typed");
  const copy = element("button", { textContent: "Copy" });
  copy.dataset.copy = words.id;
  const toast = say("You had not sent this.", "warning handed-back", words, copy);
  toast.lastElementChild.addEventListener("click", () => {
    onDismissed();
    offerBack("Discarded.", "Bring it back", () => handBack(value));
  });
  return toast;
}

export function withdrawHandedBack() {
  for (const words of document.querySelectorAll(".handed-back")) words.remove();
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(FIELDS)) return; // A form that counted as touched would never be updated.
  const radios = target.type === "radio" ? document.getElementsByName(target.name) : [];
  for (const field of [target, ...radios]) if (field.form === target.form) touched.add(field);
});

document.addEventListener("reset", ({ target }) => {
  for (const field of target.querySelectorAll(FIELDS)) touched.delete(field);
});

// On Back, Safari shows the very page that was left, but silently resets whatever is so marked.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  for (const node of document.querySelectorAll("[autocomplete=off]")) {
    node.removeAttribute("autocomplete");
    addEventListener("pageshow", () => node.setAttribute("autocomplete", "off"), { once: true });
  }
});
