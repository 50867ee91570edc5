// The second half of a double tap never posts again, nor lands on what the first put in its way.
import { ignore } from "./pressing.js";

const SOON = 300;
const NEAR = 24;
const LOADS_WITHIN = 15000;
// Time is counted from the tap that led to this page, wherever that was.
let first = { at: 0 };
let loading;

const posts = (control) => control?.type === "submit" && control.form?.method === "post";

// A mouse counts its clicks, and not every touch screen does. A third may repeat, but not stray.
function isSecond({ detail, timeStamp, clientX, clientY }, control) {
  if (detail === 2 || (detail > 2 && control !== first.control)) return true;
  const near = Math.hypot(clientX - first.x, clientY - first.y) < NEAR;
  const there = near || control === first.control || !first.at;
  return there && timeStamp - first.at < SOON && matchMedia("(pointer: coarse)").matches;
}

function judge(click) {
  if (!click.detail) return;
  const hit = click.target.closest("button, a, summary, label, input, textarea, select");
  const control = hit?.control ?? hit;
  if (isSecond(click, control) && (control !== first.control || posts(control))) ignore(click);
  else first = { control, at: click.timeStamp, x: click.clientX, y: click.clientY };
}

// Enter, held down, clicks over and over.
function judgeKey(press) {
  if (press.repeat && press.key === "Enter" && !press.target.matches("textarea")) ignore(press);
}

// A form that is no act waits for its answer as a page, though not for ever: that may be stopped.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.target === loading?.form && Date.now() < loading.until) event.preventDefault();
  else loading = { form: event.target, until: Date.now() + LOADS_WITHIN };
});
for (const name of ["input", "pageshow"]) addEventListener(name, () => (loading = null));
addEventListener("click", judge, true);
addEventListener("keydown", judgeKey, true);
