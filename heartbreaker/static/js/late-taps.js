// Nobody can stop a finger that is on its way. If what it was aimed at has just moved, gone or
// come to mean something else, the tap does nothing and says so.
import "./double-taps.js"; // It judges first: a double tap was done, and must not be called late.
import { ignore, released } from "./pressing.js";
import { say } from "./toasts.js";

export const REACTION = 400;
const FIRST_AIM = 1000;
const RESTING = 8;
const PAUSE = 200;
const GLIDING = 4;
const CONTROLS = "button, a, summary, label, [type=checkbox], [type=radio], [role=option]";
// These are aimed at too, though a tap on one does no act.
const HARMLESS = "textarea, select, input:not([type=checkbox], [type=radio]), .toast";
const SENT =
  "[type=hidden]:not([name=csrfmiddlewaretoken], [name=back], [name^=was_], [name^=base])";
let sights = [];
let justSeen = [];
let mouse = {};

export const sayTooLate = () => say("That changed just as you tapped, and was not done.", "info");

// What a tap on it would do. A button outside its form has its own hidden fields beside it.
export function meaning(hit) {
  const control = hit.control ?? hit;
  if (control.href) return control.href;
  const own = [control.name, control.getAttribute("value")];
  if (control.type !== "submit" || !control.form) return JSON.stringify([own, control.textContent]);
  const fields = control.closest("form")?.elements ?? control.parentElement.querySelectorAll(SENT);
  const sent = [...fields].filter((field) => field.matches(SENT)).map(({ value }) => value);
  return JSON.stringify([own, control.form.getAttribute("action"), sent]);
}

// The edge of the screen, a dock or a toast may hide one part of a control and leave another.
const thirds = ({ x, y, width, height }) =>
  [0, 1, 2].map((n) => new DOMRect(x, y + (n * height) / 3, width, height / 3));

function isOnTop(control, { x, y, width, height }) {
  const middle = [x + width / 2, y + height / 2];
  if (middle[1] < 0 || middle[1] > innerHeight) return false;
  return control.contains(document.elementFromPoint(...middle));
}

// Undo reads the same whatever it takes back, so the words that describe it count too.
const wordsOn = (control) =>
  control.textContent +
  (document.getElementById(control.getAttribute("aria-describedby"))?.textContent ?? "");

// Whoever taps Tick once more means the next step, but not the next row's button.
function inView() {
  const entered = document.activeElement.form?.querySelector(".primary");
  return [...document.querySelectorAll(`${CONTROLS}, ${HARMLESS}`)].flatMap((control) =>
    [...control.getClientRects()]
      .flatMap(thirds)
      // Enter in a field reaches its form's button wherever that is.
      .filter((box) => isOnTop(control, box) || control === entered)
      .map((box) => ({
        box,
        control,
        focused: control === document.activeElement,
        meant: control.matches(HARMLESS) ? null : meaning(control),
        tapped: control.matches(".tapped"),
        words: wordsOn(control),
      })),
  );
}

const recent = () => sights.filter(({ at, fresh }) => fresh || performance.now() - at < REACTION);

function look() {
  if (document.hidden || sights.some(({ fresh }) => fresh)) return;
  const sight = { controls: inView(), aim: mouse, fresh: true };
  sights = [...recent(), sight];
  // Whoever has scrolled since the change has looked again.
  setTimeout(() => Object.assign(sight, { fresh: false, top: scrollY, at: performance.now() }));
  // Nobody can react before it is painted, which takes a slow phone a while.
  requestAnimationFrame(() => setTimeout(() => (sight.at = performance.now())));
}

// A mouse that is on its way has taken aim already, and reaches it by many small steps.
function point({ clientX: x, clientY: y }) {
  const at = performance.now();
  const steps = at - mouse.at < PAUSE ? mouse.steps + 1 : 1;
  const setOut = steps > 1 ? mouse.setOut : {};
  mouse = { x, y, at, steps, setOut };
}

// A mouse shows its aim. Whoever presses elsewhere has taken new aim, even if they then come back.
function press({ pointerType, clientX, clientY }) {
  const isAimed = ({ x, y, steps, setOut }) =>
    Math.hypot(clientX - x, clientY - y) < RESTING || (steps >= GLIDING && setOut === mouse.setOut);
  justSeen = recent().filter(
    ({ aim, top = scrollY }) => top === scrollY && (pointerType !== "mouse" || isAimed(aim)),
  );
  sights = justSeen;
  mouse = { x: clientX, y: clientY };
}

// So has whoever moves the focus. A sight is still fresh while the update itself moves it.
function focus() {
  for (const { controls, fresh } of sights)
    if (!fresh) for (const one of controls) one.focused = false;
}

function isHit({ control, meant, tapped, words }, hit) {
  if (!hit) return !meant;
  if (control === hit && tapped && words === wordsOn(hit)) return true;
  // Buttons that a script answers, such as each row's Remove, differ only in where they stand.
  const isScripted = hit.type === "button" || (hit.type === "submit" && !hit.form);
  return meant === meaning(hit) && (control === hit || !isScripted);
}

export function isLate({ target, type, detail, clientX: x, clientY: y }) {
  const pointed = detail || type !== "click";
  // The target may not be at the point: that is rounded, and a label passes its tap on to its box.
  const around = pointed ? [-1, 1].map((by) => document.elementFromPoint(x + by, y + by)) : [];
  const hits = [target, ...around].filter(Boolean).map((node) => node.closest(CONTROLS));
  const isUnder = ({ box }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom;
  // A key is aimed at whatever had the focus, and Enter in a field at its form's button.
  const hadFocus = ({ control, focused }, _, all) =>
    control === hits[0] &&
    (focused || all.some((one) => one.focused && one.control.form?.contains(control)));
  const [seen, isAim] = pointed ? [justSeen, isUnder] : [recent(), hadFocus];
  const aimedAt = seen.map(({ controls }) => controls.filter(isAim));
  const isReached = (aim) => hits.some((hit) => isHit(aim, hit));
  return aimedAt.some((there) => there.length && !there.some(isReached));
}

function judge(click) {
  if (!click.isTrusted || !isLate(click)) return;
  ignore(click);
  sayTooLate();
}

// A slow font gives no warning before it moves the page, which may so move at any moment.
async function watchForFonts() {
  if (document.fonts.status !== "loading") return;
  await released();
  setTimeout(watchForFonts, REACTION / 4);
}

setTimeout(watchForFonts, FIRST_AIM);
document.addEventListener("page:moving", look);
document.addEventListener("tap:late", sayTooLate);
addEventListener("pointermove", point, true);
addEventListener("pointerdown", press, true);
addEventListener("focusin", focus);
addEventListener("click", judge, true);
