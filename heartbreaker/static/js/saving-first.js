// An act that works from text beside it names that text's Save button in `data-after`.
// Whatever is unsaved there is saved first, and the act is sent only if that succeeds.
import { whileInPage } from "./dialogs.js";
import { say } from "./toasts.js";
import { atTap, buttonOf, queues, tapWith } from "./turns.js";
import { isDirty, touchedFields } from "./typing.js";

const waiting = new Map();
queues.push(({ form }) => waiting.has(form));

// An act that shows others what is saved, or locks it, stops for an open edit of that.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  const edits = elt.dataset.stopsFor || buttonOf(elt, triggeringEvent)?.dataset.stopsFor;
  if (event.defaultPrevented || !edits) return;
  const [unsaved] = [...document.querySelectorAll(edits)].flatMap(touchedFields);
  if (!unsaved) return;
  event.preventDefault();
  unsaved.focus();
  say("That was not done. Save or close your edit first.", "info");
});

document.addEventListener("htmx:confirm", (event) => {
  const { elt, issueRequest } = event.detail;
  const save = elt.dataset.after && document.querySelector(elt.dataset.after);
  if (event.defaultPrevented || !save || !isDirty(save.form)) return;
  event.preventDefault();
  if (!save.form.reportValidity()) return;
  if (!waiting.has(save.form)) waiting.set(save.form, { save, acts: new Map() });
  const tap = atTap(elt);
  waiting.get(save.form).acts.set(elt, () => tapWith(tap, () => issueRequest(true)));
  save.click();
});

document.addEventListener("act:done", ({ detail: { form, next } }) => {
  if (next.has(waiting.get(form)?.save)) return; // More was typed, and its save has yet to go.
  for (const [act, send] of waiting.get(form)?.acts ?? []) whileInPage(act, send);
  waiting.delete(form);
});

// An act ends with its save, whether that failed or never went. A later one only saves the text.
function giveUp() {
  for (const [form, { save }] of waiting)
    if (!save.matches(".tapped") && waiting.delete(form))
      say("What you tapped was not done. Tap it again once your text is saved.", "info");
}
document.addEventListener("act:over", () => queueMicrotask(giveUp));
