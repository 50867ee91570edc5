// Keeps a pasted sheet's preview honest: it goes when the text changes, and says if it failed.
import { submit } from "./controls.js";
import { released } from "./pressing.js";
import { readRefusal, showRefusal } from "./refusals.js";
import { handBack } from "./typing.js";

const leftOut = new Set();
let changed = false;
let typed = "";

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#pasted")) return;
  changed = true;
  // A file that is still chosen would be sent again, and take the place of what is typed after it.
  if (target.name === "sheet") [typed, target.form.upload.value] = [target.value, ""];
  document.getElementById("previewed")?.remove();
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  if (elt.matches("#pasted")) changed = false;
});

// The answer holds the text as it was sent, and would write over whatever has been typed since.
document.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => {
    const form = detail.requestConfig.elt;
    if (!form.matches("#pasted")) return;
    if (changed) detail.shouldSwap = false;
    if (!detail.shouldSwap || !form.upload.value) return;
    if (typed.trim()) handBack(typed);
    typed = "";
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

// Whoever was unticked stays so in the next preview, where their box may be out of sight.
// Namesakes are told apart by their places, for as long as there are as many of them.
function whose(box) {
  const nameOf = ({ parentElement }) => parentElement.textContent;
  const all = [...document.getElementsByName("take")].filter((one) => nameOf(one) === nameOf(box));
  return `${all.indexOf(box)} ${all.length} ${nameOf(box)}`;
}
document.addEventListener("change", ({ target }) => {
  if (target.name === "take") leftOut[target.checked ? "delete" : "add"](whose(target));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const box of document.querySelectorAll("[name=take]:checked"))
    if (leftOut.has(whose(box))) box.checked = false;
});
