// A returning guest has no socket yet, so their page asks until the GM has answered.
import { refresh } from "./refresh.js";

const EVERY = 1500;

async function look() {
  if (document.getElementById("awaiting")) await refresh();
  const button = document.querySelector("#take-place button");
  if (button) button.click();
  else if (document.getElementById("awaiting")) setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
