// Nothing may move between a press and its release, or the tap would land on something else.
const LONGEST_PRESS = 3000;
const CLICK_FOLLOWS = 100; // A touch screen may send the click a little after the release.

let pressed = null;
let release, timer;
let down = false;
let moved = false;

export const isPressed = () => Boolean(pressed);

// Whatever moves the page by itself waits here first.
export async function released() {
  while (pressed) await pressed;
  document.dispatchEvent(new Event("page:moving"));
}

export function ignore(click) {
  click.preventDefault();
  click.stopImmediatePropagation();
}

function begin() {
  [down, moved] = [true, false];
  press();
}

function lift(delay) {
  letGoAfter(delay);
  down = false;
  setTimeout(() => (moved = false), delay);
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

// The space bar presses a control on its way down, and clicks it on its way up.
function keyDown({ key, repeat, target }) {
  if (repeat) return;
  [down, moved] = [false, false];
  if (key === " " && target.matches("button, summary, [type=checkbox], [type=radio]")) begin();
}

// Updates wait only so long. A press that outlasts their patience does nothing.
function click(event) {
  if (!event.isTrusted) return; // A script may click while the finger is still down.
  letGoAfter(0);
  if (moved) ignore(event);
}

addEventListener("pointerdown", begin, true);
addEventListener("pointerup", () => lift(CLICK_FOLLOWS), true);
// After a touch these come last, and it is they that move the focus.
addEventListener("mousedown", press, true);
addEventListener("mouseup", () => letGoAfter(CLICK_FOLLOWS), true);
addEventListener("pointercancel", () => lift(0), true);
addEventListener("keydown", keyDown, true);
addEventListener("keyup", ({ key }) => key === " " && lift(0), true);
addEventListener("click", click, true);
document.addEventListener("page:morphed", () => (moved = down));
