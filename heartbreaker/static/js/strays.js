// Hands back unsent text whose form has gone from its page or its dialog, or become another.
import { hasArrived } from "./attempts.js";
import { fetchText } from "./refresh.js";
import { FORMS, keyOf } from "./snapshots.js";
import { handBack } from "./typing.js";
import * as store from "./unsent-store.js";

const LOOK_AGAIN_AFTER = 60 * 1000;

const holds = (page, key) => [...page.querySelectorAll(FORMS)].some((form) => keyOf(form) === key);

export async function handBackKept(key, { words, sentAs }) {
  if (!words.trim() || (sentAs && (await hasArrived(sentAs)))) store.remove(key);
  else handBack(words, () => drop(key, words));
}

function drop(key, words) {
  if (store.get(key)?.words === words) store.remove(key);
}

async function isStray(key, { page, found = 0 }) {
  if (holds(document, key)) return false;
  if (page === store.here()) return true;
  if (!page || Date.now() - found < LOOK_AGAIN_AFTER) return false;
  const { response, text } = await fetchText(page);
  const there = new DOMParser().parseFromString(text ?? "", "text/html");
  if (store.isShared(there)) return false;
  if (!response?.ok) return [403, 404, 410].includes(response?.status);
  if (there.body.dataset.user !== document.body.dataset.user) return false;
  if (!holds(there, key)) return true;
  if (store.get(key)) store.put(key, { ...store.get(key), found: Date.now() });
  return false;
}

document.addEventListener("DOMContentLoaded", async () => {
  for (const key of store.keys()) {
    const kept = store.get(key);
    if (kept && (await isStray(key, kept))) handBackKept(key, kept);
  }
});
