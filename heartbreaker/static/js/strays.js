// Hands back unsent text whose form has gone, or that was typed over.
import { hasArrived, onTheirWay } from "./attempts.js";
import { fetchText } from "./refresh.js";
import { FORMS, keyOf } from "./snapshots.js";
import { handBack, isSheet, startOf, typedFields, withdrawHandedBack } from "./typing.js";
import * as store from "./unsent-store.js";

const LOOK_AGAIN_AFTER = 60 * 1000;
const failed = new Map();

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

// They stay stored, and come back in the GM's own view.
if (!document.getElementById("page").dataset.live) store.onViewedAsPlayer(withdrawHandedBack);

const typedOver = (held) =>
  held
    .filter(([field]) => field.matches("textarea, [data-prose]"))
    .filter(([field]) => !startOf(field) && !isSheet(field.form))
    .flatMap(([field, , words]) => (field.value.includes(words.trim()) ? [] : words))
    .join("\n\n");
const waiting = ({ next }) => [...next.values()].flatMap(({ held }) => held);

function keepSent({ form, key, fields }) {
  const sent = typedFields(form).map((field) => [field, "", new Map(fields).get(field.name) ?? ""]);
  const words = !failed.has(key) && typedOver(sent);
  if (words) store.put(key, { words, page: store.here(), sentAs: key });
  return words;
}

function handBackSent(act) {
  const { key } = act;
  const words = keepSent(act);
  failed.set(key, words ? handBack(words, () => store.remove(key)) : failed.get(key));
}

// For words that were still in their box when their act failed, and have been taken out since.
export function handBackFailed(act) {
  if (!failed.get(act.key)) failed.delete(act.key);
  handBackSent(act);
}

document.addEventListener("act:failed", ({ detail }) => {
  handBackSent(detail);
  const next = typedOver(waiting(detail));
  if (next) handBack(next);
});

for (const name of ["act:done", "act:arrived"])
  document.addEventListener(name, ({ detail: { key } }) => {
    failed.get(key)?.remove();
    store.remove(key);
  });

addEventListener("pagehide", () => {
  for (const attempt of onTheirWay()) {
    keepSent(attempt);
    const words = typedOver(waiting(attempt));
    if (words) store.put(`${attempt.key} next`, { words, page: store.here() });
  }
});
