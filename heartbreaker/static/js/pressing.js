// Nothing may move between a press and its release, or the tap would land on something else.
const LONGEST_PRESS = 3000;
const CLICK_FOLLOWS = 100; // A touch screen may send the click a little after the release.

let pressed = null;
let release, timer;

export const isPressed = () => Boolean(pressed);

export async function released() {
  while (pressed) await pressed;
}

function press() {
  pressed ??= new Promise((resolve) => (release = resolve));
  letGoAfter(LONGEST_PRESS);
}

function letGoAfter(delay) {
  if (!pressed) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    pressed = null;
    release();
  }, delay);
}

addEventListener("pointerdown", press, true);
addEventListener("pointerup", () => letGoAfter(CLICK_FOLLOWS), true);
// After a touch these come last, and it is they that move the focus.
addEventListener("mousedown", press, true);
addEventListener("mouseup", () => letGoAfter(CLICK_FOLLOWS), true);
addEventListener("pointercancel", () => letGoAfter(0), true);
addEventListener("click", () => letGoAfter(0), true);
