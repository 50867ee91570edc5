// What a form held when it was sent, and so what is left in it once that is done.
import { close } from "./dialogs.js";
import { isWider } from "./snapshots.js";
import {
  isTouched,
  isWritingOutside,
  isWrittenIn,
  moveStart,
  reset,
  startOf,
  touchedFields,
  typedFields,
  typeInto,
} from "./typing.js";

const tickedIn = (form) => [...form.querySelectorAll("input:checked")];
const held = (face) => (face.type === "radio" ? face.checked : face.value);
export const usedBy = (button) =>
  [...(button?.form?.elements ?? [])]
    .filter((face) => face.dataset.usedBy === button.name && held(face))
    .map((face) => [face, held(face)]);

// A die's face goes with the tap that it was picked for, and comes back if that fails.
export function useUp(picked) {
  for (const [face, was] of picked)
    if (held(face) === was) typeInto(face, was === true ? false : "");
}

// A radio button stands for its group.
const reads = (field) => (field.type === "radio" ? field.form?.[field.name] : field)?.value;
// Going back to what a field held before the save is an edit too.
const isEdited = (field) =>
  startOf(field) || field.options ? isTouched(field) : isWrittenIn(field);
// A text that the act did not edit has gone on following the page.
export const changedSince = ({ typed, unedited }) =>
  typed.filter(([field, sent]) => {
    const was = unedited.includes(field) ? startOf(field)?.value : sent;
    return reads(field) !== was && isEdited(field);
  });

export function goOnFromSent({ typed, unedited }, isMoved = () => true) {
  for (const [field, sent] of typed)
    if (!unedited.includes(field) && isMoved(field)) moveStart(field, sent);
}

// Only an edit counts: to send a longer text again would add it twice.
export const isEditedSince = (attempt) => changedSince(attempt).some(([field]) => startOf(field));
export const isTickedSince = ({ form, ticked }) =>
  touchedFields(form).some((box) => !box.dataset.usedBy && !box.checked === ticked.includes(box));

// A passage's or an entry's readers, a line's hearers, or whether the table sees a clock.
export function isNarrowedSince({ form, fields }) {
  const sent = new URLSearchParams(fields);
  const ticked = (name) => tickedIn(form).filter((choice) => choice.name === name);
  const [to, hearers] = [sent.getAll("to"), ticked("to").map(({ value }) => value)];
  const isSome = hearers.length < to.length && hearers.every((hearer) => to.includes(hearer));
  if (hearers.length) return !to.length || isSome;
  if (touchedFields(form).some(({ name, checked }) => name === "shown" && !checked))
    return sent.has("shown");
  return ticked("secrecy").some((one) => isTouched(one) && isWider(sent.get("secrecy"), one.value));
}

export function asSent(form, button) {
  const chosen = [...form.querySelectorAll("[type=radio]:checked")].filter(startOf);
  const fields = [...typedFields(form), ...chosen, ...form.querySelectorAll("select, [type=file]")];
  const typed = fields.map((field) => [field, field.dataset.usedBy ? "" : field.value]);
  const unedited = typedFields(form).filter((field) => field.value === startOf(field)?.value);
  return { typed, unedited, ticked: tickedIn(form), picked: usedBy(button) };
}

const holdsUnsent = (dialog) =>
  typedFields(dialog).some(isWrittenIn) ||
  [...dialog.querySelectorAll("select, [type=file]")].some(isTouched);

export function putAway(attempt) {
  const { form, ticked } = attempt;
  // A choice that saves itself must not jump back while the page is fetched again.
  if (form.matches("[data-submit-on-change]")) {
    for (const input of form.querySelectorAll("input")) input.defaultChecked = input.checked;
  }
  const typedSince = changedSince(attempt).map(([field]) => [field, field.value]);
  if (typedSince.some(([{ type }]) => type === "file")) return; // No script could put it back.
  // Words that stay keep their choices, such as who reads them. A face stays until it is used.
  const stays = ({ dataset }) => dataset.usedBy || typedSince.length;
  const staying = tickedIn(form).filter((choice) => stays(choice) || !ticked.includes(choice));
  // An edit shows what was saved until the page has caught up.
  const later = typedSince.map(([field]) => field);
  const spared = typedFields(form).filter((field) => startOf(field) || later.includes(field));
  reset(form, spared);
  for (const choice of staying) if (!choice.checked) typeInto(choice, true);
  goOnFromSent(attempt, (field) => [...staying, ...spared, ...later].includes(field));
  for (const [field, value] of typedSince) typeInto(field, value);
  const holder = form.closest("dialog, #dialog-page, details");
  if (!holder || typedSince.length || form.closest("[data-stay-open]")) return;
  attempt.isFinished = true;
  // A dialog takes its other forms with it, so it stays for what is begun in them.
  if (!holder.matches("details")) return holdsUnsent(holder) || close(holder.closest("dialog"));
  holder.open = false;
  if (!isWritingOutside(holder)) holder.querySelector("summary").focus({ preventScroll: true });
}
