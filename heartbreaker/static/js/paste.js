// Keeps a pasted sheet's preview honest: it goes when the text changes, and says if it failed.
import { submit } from "./controls.js";
import { readRefusal, showRefusal } from "./refusals.js";

document.addEventListener("input", ({ target }) => {
  if (target.closest("#pasted")) document.getElementById("previewed")?.remove();
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, xhr, successful } }) => {
  if (form.matches("#pasted") && !successful)
    showRefusal(
      readRefusal(xhr, () => submit(form)),
      form,
    );
});
