// Keeps a pasted sheet's preview honest: it goes when the text changes, and says if it failed.
import { submit } from "./controls.js";
import { released } from "./pressing.js";
import { readRefusal, showRefusal } from "./refusals.js";

let changed = false;

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#pasted")) return;
  changed = true;
  document.getElementById("previewed")?.remove();
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  if (elt.matches("#pasted")) changed = false;
});

// The answer holds the text as it was sent, and would write over whatever has been typed since.
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => {
    if (changed && detail.requestConfig.elt.matches("#pasted")) detail.shouldSwap = false;
  },
  true,
);

document.addEventListener(
  "htmx:afterRequest",
  async ({ detail: { elt: form, xhr, successful } }) => {
    if (!form.matches("#pasted") || successful) return;
    await released();
    showRefusal(
      readRefusal(xhr, () => submit(form), form),
      form,
    );
  },
);
