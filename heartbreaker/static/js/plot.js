// Turning from the plot to anything else saves it, so that Draft never works from an older one.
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
    if (typed && !plot(target)) document.querySelector("#plot .plot-head button")?.click();
  });
}
