// Nobody scrolls a TV: a crowded table is set smaller until it fits, within what stays legible.
const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6];
const root = document.documentElement;

function fit() {
  for (const scale of SCALES) {
    root.style.setProperty("--fit", scale);
    if (root.scrollHeight <= innerHeight) return;
  }
}

document.fonts.ready.then(fit);
document.addEventListener("page:morphed", fit);
addEventListener("resize", fit);
