// An act that works from text beside it names that text's Save button in `data-after`.
// Whatever is unsaved there is saved first, and the act is sent only if that succeeds.
import { whileInPage } from "./dialogs.js";
import { meaning } from "./late-taps.js";
import { say } from "./toasts.js";
import { afterSave, atTap, buttonOf, following, goIfMeant, queues } from "./turns.js";
import { isDirty, touchedFields } from "./typing.js";
import { copies } from "./unsent.js";

queues.push(({ form }) => afterSave.has(form));

// A draft that was only put back may be out of sight, and long given up.
function stopForKept(form) {
  form.querySelector(".unsent")?.scrollIntoView({ block: "center" });
  say("That was not done. First save or discard the text that was kept.", "info");
}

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
  const { elt, issueRequest, triggeringEvent } = event.detail;
  const save = elt.dataset.after && document.querySelector(elt.dataset.after);
  if (event.defaultPrevented || !save || !isDirty(save.form)) return;
  event.preventDefault();
  if (copies.has(save.form)) return stopForKept(save.form);
  if (!save.form.reportValidity()) return;
  if (!afterSave.has(save.form)) afterSave.set(save.form, { save, acts: new Map() });
  const button = buttonOf(elt, triggeringEvent) ?? elt.querySelector("button");
  const tap = { button, meant: meaning(button), issueRequest, ...atTap(elt) };
  afterSave.get(save.form).acts.set(elt, tap);
  save.click();
});

document.addEventListener("act:done", ({ detail: { form, next, reworded } }) => {
  for (const { acts } of afterSave.values())
    for (const tap of acts.values()) tap.meant = following(tap.meant, reworded);
  // More was typed, and its save is next to go.
  if (next.has(afterSave.get(form)?.save) && [...next.values()][0].button.form === form) return;
  for (const [act, tap] of afterSave.get(form)?.acts ?? [])
    whileInPage(act, () => goIfMeant(tap, () => tap.issueRequest(true)));
  afterSave.delete(form);
});

// An act ends with its save, whether that failed or never went. A later one only saves the text.
function giveUp() {
  for (const [form, { save }] of afterSave)
    if (!save.matches(".tapped") && afterSave.delete(form))
      say("What you tapped was not done. Tap it again once your text is saved.", "info");
}
document.addEventListener("act:over", () => queueMicrotask(giveUp));
