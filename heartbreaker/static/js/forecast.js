// The slider keeps its share in the address, so that a live update or a reload shows the same one.
import { refresh } from "./refresh.js";

// WebKit allows a hundred changes of address in thirty seconds.
const REST = 350;
let following = false;

document.addEventListener("input", ({ target }) => {
  if (target.id !== "share") return;
  document.getElementById("share-shown").value = `${target.value}%`;
  if (!following) follow(target);
});

// One fetch at a time, and the last is for where the slider came to rest.
async function follow(slider) {
  following = true;
  for (let shown; shown !== slider.value; ) {
    shown = slider.value;
    history.replaceState(null, "", `?percent=${shown}`);
    await Promise.all([refresh(), new Promise((rested) => setTimeout(rested, REST))]);
  }
  following = false;
}
