// Turning from the plot to anything else saves it, so that Draft never works from an older one.
// A draft that was only put back waits for its writer.
import { copies } from "./unsent.js";

let typed = false;

const plot = (target) => target.closest("#plot form");

document.addEventListener("input", ({ target }) => {
  if (plot(target)) typed = true;
});
document.addEventListener(
  "submit",
  ({ target }) => {
    if (plot(target)) typed = false;
  },
  true,
);

for (const kind of ["pointerdown", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const save = document.querySelector("#plot .plot-head button");
    if (typed && !plot(target) && !copies.has(save?.form)) save?.click();
  });
}
