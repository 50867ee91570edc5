// Reorders scenes by their grips: dragged with a mouse or a finger, or moved with the arrow keys.
const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const EDGE = 70;
const SCROLL_STEP = 16;
let drag = null;

const scenes = () => [...document.querySelectorAll("#scenes > .stop")];

function moveTo(scene, index) {
  const all = scenes();
  if (!all[index] || all[index] === scene) return;
  const drop = scene.querySelector("[data-drop]");
  drop.value = index + 1;
  drop.click();
}

document.addEventListener("keydown", (event) => {
  if (drag && event.key === "Escape") return letGo();
  const scene = event.target.closest(".grip")?.closest(".stop");
  if (!scene || !STEPS[event.key]) return;
  event.preventDefault();
  moveTo(scene, scenes().indexOf(scene) + STEPS[event.key]);
});

document.addEventListener("page:morphed", () => {
  if (document.activeElement.matches(".grip:focus-visible"))
    document.activeElement.scrollIntoView({ block: "nearest" });
});

document.addEventListener("pointerdown", ({ target, button, pointerId, clientY }) => {
  const grip = target.closest(".grip");
  if (!grip || button) return;
  grip.setPointerCapture(pointerId);
  drag = { scene: grip.closest(".stop"), y: clientY, moved: false };
  track(drag);
});

document.addEventListener(
  "pointermove",
  ({ clientY }) => drag && Object.assign(drag, { y: clientY, moved: true }),
);
document.addEventListener("pointercancel", letGo);
document.addEventListener("pointerup", () => {
  if (drag?.moved) moveTo(drag.scene, landing());
  letGo();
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
