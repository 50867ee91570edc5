// Reorders scenes by their grips: dragged with a mouse or a finger, or moved with the arrow keys.
import { isLate, sayTooLate } from "./late-taps.js";
import { queues } from "./turns.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const EDGE = 70;
const SCROLL_STEP = 16;
const JITTER = 8;
// While a scene's move is out, the place where it is wanted by now.
const moves = new WeakMap();
let drag = null;

const scenes = () => [...document.querySelectorAll("#scenes > .stop")];

function moveTo(scene, index) {
  const all = scenes();
  if (!all[index]) return;
  if (moves.has(scene)) moves.set(scene, index);
  else if (all[index] !== scene) send(scene, index);
}

function send(scene, index) {
  const drop = scene.querySelector("[data-drop]");
  drop.value = index + 1;
  drop.click();
}

const sentTo = (fields) => new Map(fields).get("number") - 1;

queues.push(({ form, fields }) => {
  const scene = form.closest(".stop");
  return moves.has(scene) && moves.get(scene) !== sentTo(fields);
});

function onMove(name, handle) {
  document.addEventListener(name, ({ detail: { form, fields } }) => {
    const scene = form.closest(".stop");
    if (scene) handle(scene, sentTo(fields));
  });
}

onMove("act:sent", (scene, sent) => moves.has(scene) || moves.set(scene, sent));
onMove("act:failed", (scene) => moves.delete(scene));
onMove("act:over", (scene, sent) => {
  const wanted = moves.get(scene) ?? sent;
  moves.delete(scene);
  if (wanted !== sent) moveTo(scene, wanted);
});

// Unless its address names one, the page opens the next scene to play, which a move can change.
document.addEventListener("act:sent", ({ detail: { form } }) => {
  if (form.matches(".scene-moves"))
    history.replaceState(history.state, "", document.querySelector(".stop [aria-current]").search);
});

document.addEventListener("keydown", (event) => {
  if (drag && event.key === "Escape") return letGo();
  const scene = event.target.closest(".grip")?.closest(".stop");
  if (!scene || !STEPS[event.key]) return;
  event.preventDefault();
  if (event.repeat && moves.has(scene)) return;
  moveTo(scene, (moves.get(scene) ?? scenes().indexOf(scene)) + STEPS[event.key]);
});

document.addEventListener("page:morphed", () => {
  if (document.activeElement.matches(".grip:focus-visible"))
    document.activeElement.scrollIntoView({ block: "nearest" });
});

document.addEventListener("pointerdown", (press) => {
  const { target, button, pointerId, isPrimary, clientY } = press;
  const grip = target.closest(".grip");
  if (!grip || button || (drag?.moved && !isPrimary)) return;
  if (isLate(press)) return sayTooLate();
  grip.setPointerCapture(pointerId);
  drag = { scene: grip.closest(".stop"), pointerId, from: clientY, y: clientY, moved: false };
  track(drag);
});

// Another finger may rest on the screen, or brush it.
function onDrag(name, handle) {
  document.addEventListener(name, (event) => {
    if (drag && event.pointerId === drag.pointerId) handle(event);
  });
}

onDrag("pointermove", ({ clientY }) => {
  drag.y = clientY;
  drag.moved ||= Math.abs(clientY - drag.from) > JITTER;
});
onDrag("pointercancel", letGo);
onDrag("pointerup", () => {
  if (drag.moved) moveTo(drag.scene, landing());
  letGo();
});
// The list may be moved under a mouse that keeps still.
document.addEventListener("wheel", () => {
  if (drag) drag.moved = true;
});

// It takes the place of the scene under the pointer.
function landing() {
  const above = scenes().filter((scene) => scene.getBoundingClientRect().top <= drag.y);
  return Math.max(above.length - 1, 0);
}

// A long story is taller than a phone's screen, so the page scrolls while the pointer is at its edge.
function track(held) {
  if (drag !== held) return;
  if (drag.moved) scrollBy(0, SCROLL_STEP * ((drag.y > innerHeight - EDGE) - (drag.y < EDGE)));
  const [all, to] = [scenes(), landing()];
  const from = all.indexOf(drag.scene);
  clearMarks();
  drag.scene.dataset.lifted = "";
  if (to !== from) all[to].dataset.landing = to < from ? "before" : "after";
  requestAnimationFrame(() => track(held));
}

function letGo() {
  if (drag) clearMarks();
  drag = null;
}

function clearMarks() {
  for (const { dataset } of scenes()) {
    delete dataset.lifted;
    delete dataset.landing;
  }
}
