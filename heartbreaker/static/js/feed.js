// The box to say something in: Enter sends, and the voice and the hearers stay as they were chosen.
import { typeInto } from "./typing.js";

const sent = new WeakMap();

const composerOf = (node) => node.closest?.("form.composer");
const wordsOf = (form) => form.elements.text;

function nameHearers(form) {
  const ticked = [...form.querySelectorAll("[name=to]:checked")];
  const names = ticked.map((box) => box.parentElement.querySelector("bdi").textContent);
  const label = form.querySelector("[data-hearers]");
  if (label) label.textContent = names.length ? `Whisper to ${names.join(", ")}` : "To everyone";
}

const nameAllHearers = () => document.querySelectorAll("form.composer").forEach(nameHearers);

// Were the hearers cleared after each line, the next whisper would go to the whole table.
function keepChoices(form) {
  const words = wordsOf(form);
  const typed = words.value;
  const chosen = [...form.querySelectorAll("select, [name=speaker], [name=to]:checked")];
  const values = chosen.map((field) => [field, field.type === "checkbox" || field.value]);
  queueMicrotask(() => {
    // The speaker's name is a choice too, and not something left unsent.
    for (const [field, value] of values) if (field.type === "text") field.defaultValue = value;
    for (const [field, value] of values) typeInto(field, value);
    if (typed.startsWith(sent.get(form))) typeInto(words, typed.slice(sent.get(form).length));
    sent.delete(form);
  });
}

document.addEventListener("keydown", (event) => {
  const form = composerOf(event.target);
  if (!form || event.target !== wordsOf(form) || event.key !== "Enter") return;
  // A phone has no Shift key to ask for a new line with.
  if (event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  if (event.target.value.trim()) form.querySelector("button.primary").click();
});

document.addEventListener("act:sent", ({ detail: { form } }) => {
  if (!composerOf(form)) return;
  sent.set(form, wordsOf(form).value);
  form.querySelector("details")?.removeAttribute("open");
  form.closest(".feed").querySelector(".feed-scroll").scrollTop = 0;
  wordsOf(form).focus({ preventScroll: true });
});

document.addEventListener("reset", ({ target }) => composerOf(target) && keepChoices(target));
for (const name of ["input", "page:morphed"]) document.addEventListener(name, nameAllHearers);
nameAllHearers();
