// What arrives by itself, like the builder's tally, also waits for a finger to lift.
import { isPressed, released } from "./pressing.js";

document.addEventListener("htmx:beforeSwap", async ({ detail }) => {
  const { elt } = detail.requestConfig;
  const [swapStyle] = (elt.getAttribute("hx-swap") ?? "innerHTML").split(" ");
  if (!detail.shouldSwap || swapStyle === "none") return;
  // With no finger down it comes at once, but one may be on its way.
  if (!isPressed()) return released();
  detail.shouldSwap = false;
  await released();
  const select = elt.getAttribute("hx-select");
  if (detail.target.isConnected)
    htmx.swap(detail.target, detail.serverResponse, { swapStyle }, { select });
});

// A draft that is put back or discarded replaces the tally, whose answer then has nowhere to go.
// The target itself listens, since the document no longer hears it.
function dropIfGone({ detail }) {
  detail.shouldSwap &&= detail.target.isConnected;
}
document.addEventListener("htmx:beforeSend", ({ detail: { target } }) =>
  target.addEventListener("htmx:beforeSwap", dropIfGone),
);
