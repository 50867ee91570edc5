// Who hears a line: they stay as they were ticked, and a whisper that arrives out of view is told of.
import { keyOf } from "./snapshots.js";
import { element, say } from "./toasts.js";
import { handBack, typeInto } from "./typing.js";
import * as store from "./unsent-store.js";

const hearers = new WeakMap();

export const composerOf = (node) => node.closest?.("form.composer");
export const boxOf = (form) => form.querySelector("textarea");
export const tickedIn = (form) => [...form.querySelectorAll("[name=to]:checked")];
const isTicked = (ticked, { value }) => ticked.some((box) => box.value === value);

// With its hearer gone from the list, a half-typed whisper would go to the whole table.
function stopWhisper(form) {
  say("Someone you were whispering to has left. Choose again who hears you.", "warning");
  chooseHearers(form);
  if (boxOf(form).value.trim()) handBack(boxOf(form).value);
  typeInto(boxOf(form), "");
}

function nameHearers(form) {
  const ticked = tickedIn(form);
  const gone = hearers.get(form)?.some((box) => !box.isConnected && !isTicked(ticked, box));
  hearers.set(form, ticked);
  if (gone) stopWhisper(form);
  const names = ticked.map((box) => box.parentElement.querySelector("bdi").textContent);
  const label = form.querySelector("[data-hearers]");
  if (label) label.textContent = names.length ? `Whisper to ${names.join(", ")}` : "To everyone";
}

const composers = () => document.querySelectorAll("form.composer");
const nameAllHearers = () => composers().forEach(nameHearers);
export const chooseHearers = (form) => store.putHearers(tickedIn(form).map(({ value }) => value));
// Only unticking ends a whisper: an older line to everyone may be waiting in the tab's other box.
export const noteHearers = (form) => tickedIn(form).length && chooseHearers(form);

// The box is drawn afresh whenever the feed or the page is opened.
function tickChosen(form) {
  const chosen = store.getHearers();
  if (!chosen) return;
  for (const box of form.querySelectorAll("[name=to]"))
    if (box.checked !== chosen.includes(box.value)) typeInto(box, !box.checked);
  if (tickedIn(form).length < chosen.length) stopWhisper(form);
}

// A line sent before the scripts came leaves its hearers in the address, where no draft keeps them.
function takeOverHearers() {
  const url = new URL(location);
  if (!url.searchParams.has("to")) return;
  store.putHearers(url.searchParams.getAll("to"));
  url.searchParams.delete("to");
  history.replaceState(history.state, "", url);
  for (const box of document.querySelectorAll(".composer [name=to]:checked")) {
    box.defaultChecked = false;
    typeInto(box, true);
  }
}

// Before the scripts came, hearers may have been ticked, or a line begun without them.
function takeOverBegun(form) {
  if (tickedIn(form).length) chooseHearers(form);
  else if (boxOf(form).value) tickChosen(form);
}

// Unsent words have their own hearers, unless a new line is begun before they are put back.
const hasUnsent = (form) => boxOf(form).value.trim() || store.get(keyOf(form));

export function followHearers() {
  nameAllHearers();
  for (const form of composers()) if (!hasUnsent(form)) tickChosen(form);
}

document.addEventListener("beforeinput", ({ target }) => {
  const form = composerOf(target);
  if (!form || target !== boxOf(form) || tickedIn(form).length) return;
  const { value, selectionStart: start, selectionEnd: end } = target;
  if (!(value.slice(0, start) + value.slice(end)).trim()) tickChosen(form);
});

const whispers = () => [...document.querySelectorAll("#feed-lines [data-whisperer]")];
const heard = new Set(whispers().map(({ id }) => id));

// Where only the last thing said is in view, the next line would bury a whisper unread.
function tellOfWhispers() {
  const feed = document.getElementById("feed");
  for (const { id, dataset } of whispers().filter(({ id }) => !heard.has(id))) {
    heard.add(id);
    const { top, height } = feed.getBoundingClientRect();
    const inView =
      (height && top + height <= innerHeight + 1) || document.getElementById("whole-feed");
    if (inView || dataset.whisperer === feed.dataset.member) continue;
    const read = element("a", {
      className: "button",
      href: feed.dataset.whole,
      textContent: "Read it",
    });
    read.dataset.dialog = "";
    read.addEventListener("click", () => read.parentElement.remove());
    say("Someone has whispered to you.", "info", read);
  }
}

document.addEventListener("page:morphed", tellOfWhispers);
document.addEventListener("input", ({ target, isTrusted }) => {
  const form = isTrusted && composerOf(target);
  if (form) (target.name === "to" ? chooseHearers : noteHearers)(form);
  nameAllHearers();
});
for (const name of ["page:morphed", "focusin"]) document.addEventListener(name, followHearers);
composers().forEach(takeOverBegun);
takeOverHearers();
followHearers();
