// Nobody scrolls a TV: a crowded stage is set smaller until it fits, within what stays legible.
const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];
const root = document.documentElement;
const fits = () => root.scrollHeight <= innerHeight;
const cast = () =>
  [...document.querySelectorAll(".tv-scene, .side, .door")].map(({ id }) => id).join();
let fittedFor;

function fit() {
  fittedFor = cast();
  for (const scale of SCALES) {
    root.style.setProperty("--fit", scale);
    if (fits()) return;
  }
}

document.fonts.ready.then(fit);
addEventListener("resize", fit);
// Between one die and the next it only ever shrinks, so that the stage does not pulse.
document.addEventListener("page:morphed", () => (fits() && fittedFor === cast()) || fit());
