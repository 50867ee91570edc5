// What someone has done to a form, as plain data that can be put back into a fresh copy of it.
import {
  isTouched,
  isWrittenIn,
  keptValue,
  reset,
  startOf,
  typedFields,
  typeInto,
  wordsOf,
} from "./typing.js";

export const FORMS = "form[hx-post]";
// These say which saved version an edit began from, so that a clash is still noticed.
const VERSION = /^(was_|base)/;
const READERS = /^was_(readers|entry_readers|role|steps_shown)$/;
const STAYS = "[data-stays]"; // Still filled in after sending, so not unsent by itself.
const PLUMBING = ["csrfmiddlewaretoken", "back", "saw"];

const isChoice = ({ type }) => type === "checkbox" || type === "radio";
export const isVersion = ({ type, name }) => type === "hidden" && VERSION.test(name);
export const notesReaders = ({ name }) => READERS.test(name);
// A secrecy, a role, or how many steps of the doom the table has seen.
const breadth = (readers) => ({ own: -2, gm: -1 })[readers] ?? (Number(readers) || 0);
export const isWider = (readers, than) => breadth(readers) > breadth(than);
const hasRows = (form) => form.querySelector("template, [data-row]");

// An edit's choice of fewer readers is kept as words are, since what is added meanwhile counts on it.
const narrows = (field) => field.name === "secrecy" && field.value !== "public" && startOf(field);

function isChanged(field) {
  if (field.matches("[data-unsaved]")) return field.value !== "";
  // Readers that were ticked again may be the default no longer, if it has been revealed since.
  if (field.name === "secrecy" && field.checked && isTouched(field) && field.value !== "public")
    return true;
  if (isChoice(field)) return field.checked !== field.defaultChecked;
  if (field.type !== "select-one") return isWrittenIn(field);
  const usual = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex !== Math.max(usual, 0);
}

// By name, and then by value for a choice or by position for the rest.
function fieldsByKey(form) {
  const [found, counts] = [new Map(), new Map()];
  for (const field of form.querySelectorAll("input[name], textarea[name], select[name]")) {
    if (field.type === "file" || PLUMBING.includes(field.name)) continue;
    counts.set(field.name, (counts.get(field.name) ?? 0) + 1);
    found.set(`${field.name} ${isChoice(field) ? field.value : counts.get(field.name)}`, field);
  }
  return found;
}

// The hidden fields that say what the form is about: which conflict, which episode.
function subjectOf(form) {
  if (form.dataset.subject) return form.dataset.subject;
  const hidden = [...form.children].filter(({ type }) => type === "hidden");
  return hidden
    .filter((field) => !isVersion(field) && !PLUMBING.includes(field.name))
    .map(({ name, value }) => [name, value]);
}

export const keyOf = (form) => `${form.getAttribute("hx-post")} ${JSON.stringify(subjectOf(form))}`;

// Without a choice that was ticked, such as a whisper's hearer, the words would mean something else.
// Without a field that was typed in, what it held would be dropped.
export function fits(form, { values, words, markup }) {
  const fields = fieldsByKey(form);
  // Its start is not looked for, since a number comes after what it counts.
  const matters = (value) => value === true || (value && `${words}\n\n`.includes(`${value}\n\n`));
  return Boolean(markup) || values.every(([key, value]) => fields.has(key) || !matters(value));
}

// Null if nothing has been typed. A field that was left alone shows whatever is saved by then.
export function takeSnapshot(form) {
  const whole = Boolean(hasRows(form));
  const typed = typedFields(form).filter((field) => isChanged(field) && !field.matches(STAYS));
  const fields = [...fieldsByKey(form)];
  const isNarrowed = fields.some(([, one]) => narrows(one) && one.checked && !one.defaultChecked);
  if (!whole && !typed.length && !isNarrowed) return null;
  const alone = fields.filter(([, field]) => field.type !== "hidden" && !isChanged(field));
  const edited = new Set(fields.filter(([, field]) => isChanged(field)).map(([, f]) => f.name));
  const current = new Set(alone.map(([, { name }]) => name).filter((name) => !edited.has(name)));
  const kept = fields.filter(([, field]) =>
    isVersion(field) ? whole || !current.has(field.name.slice(4)) : isChanged(field),
  );
  const values = kept.map(([key, field]) => [
    key,
    isChoice(field) ? field.checked : keptValue(field),
  ]);
  const words = typed.map(wordsOf).filter(Boolean);
  return { values, words: words.join("\n\n"), markup: whole ? markupOf(form) : null };
}

// Rows are added and removed, so such a form comes back whole, as if its tab had stayed open.
function markupOf(form) {
  const copy = form.cloneNode(true);
  for (const node of copy.querySelectorAll("[data-shown], [name=csrfmiddlewaretoken]"))
    node.remove();
  for (const field of copy.querySelectorAll("[aria-errormessage]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
  return copy.innerHTML;
}

// Returns a function that takes it out again, or null if the form already says all of it.
export function applySnapshot(form, { values, markup }) {
  const before = [...form.childNodes];
  const sections = [...form.querySelectorAll("[data-rows][id]")];
  if (markup) {
    const token = form.querySelector("[name=csrfmiddlewaretoken]");
    form.innerHTML = markup;
    if (token) form.prepend(token.cloneNode());
    htmx.process(form);
  }
  const fields = fieldsByKey(form);
  const known = values.filter(([key]) => fields.has(key));
  // What has been hidden since is written on in secret.
  const changes = known
    .map(([key, value]) => [fields.get(key), value])
    .filter(([field, value]) => !(notesReaders(field) && isWider(value, field.value)));
  const isNews = ([field, value]) =>
    narrows(field)
      ? value && !field.defaultChecked
      : typedFields(form).includes(field) && field.defaultValue !== value;
  if (!markup && !changes.some(isNews)) return null;
  const versions = changes
    .filter(([field]) => isVersion(field))
    .map(([f, kept]) => [f, kept, f.value]);
  for (const [field, value] of changes) typeInto(field, value);
  if (markup) addNewSections(sections);
  form.dispatchEvent(new Event("input", { bubbles: true }));
  return () => {
    // A start that has moved since goes with what its field is reset to.
    for (const [field, kept, was] of versions) if (field.value === kept) field.value = was;
    if (markup) {
      form.textContent = "";
      form.append(...before);
    }
    reset(form);
  };
}

// Such as a category that the GM has added since. Values go by position, so they are put back first.
function addNewSections(sections) {
  let next = null;
  for (const section of sections.reverse()) {
    if (!document.getElementById(section.id)) next?.before(section.cloneNode(true));
    next = document.getElementById(section.id);
  }
}
