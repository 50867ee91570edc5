// What htmx swaps in by itself, such as the builder's tally, also waits until a finger has lifted.
import { isPressed, released } from "./pressing.js";

document.addEventListener("htmx:beforeSwap", async ({ detail }) => {
  const { elt } = detail.requestConfig;
  const [swapStyle] = (elt.getAttribute("hx-swap") ?? "innerHTML").split(" ");
  if (!isPressed() || !detail.shouldSwap || swapStyle === "none") return;
  detail.shouldSwap = false;
  await released();
  const select = elt.getAttribute("hx-select");
  if (detail.target.isConnected)
    htmx.swap(detail.target, detail.serverResponse, { swapStyle }, { select });
});
