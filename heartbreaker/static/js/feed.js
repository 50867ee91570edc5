// The box to say something in: Enter sends, and the voice and the hearers stay as they were chosen.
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
  const since = words.value.startsWith(sent.get(form))
    ? words.value.slice(sent.get(form).length)
    : "";
  const kept = [...form.querySelectorAll("select, [name=speaker], [name=to]:checked")];
  const values = [...kept.map((field) => [field, field.value]), [words, since]];
  queueMicrotask(() => {
    for (const [field, value] of values.filter(([, value]) => value)) {
      Object.assign(field, field.type === "checkbox" ? { checked: true } : { value });
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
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

document.addEventListener(
  "submit",
  ({ target }) => {
    if (!composerOf(target)) return;
    sent.set(target, wordsOf(target).value);
    target.querySelector("details")?.removeAttribute("open");
    target.closest(".feed").querySelector(".feed-scroll").scrollTop = 0;
    wordsOf(target).focus({ preventScroll: true });
  },
  true,
);

document.addEventListener("reset", ({ target }) => composerOf(target) && keepChoices(target));
for (const name of ["input", "page:morphed"]) document.addEventListener(name, nameAllHearers);
nameAllHearers();
