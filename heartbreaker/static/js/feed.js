// The box to say something in: Enter sends, and the voice and the hearers stay as they were chosen.
import { whileInPage } from "./dialogs.js";
import { keyOf } from "./snapshots.js";
import { handBackFailed } from "./strays.js";
import { element, say } from "./toasts.js";
import { queues } from "./turns.js";
import { handBack, typeInto } from "./typing.js";
import * as store from "./unsent-store.js";

const sent = new WeakMap();
const standing = new WeakMap(); // The last line sent, until it is typed over.
const queued = new WeakMap();
const apart = new WeakSet(); // Waiting lines that have been taken out of the box.
const unarrived = new WeakMap(); // The last act sent, until it is done.
const hearers = new WeakMap();
let lastTaken = null;
queues.push(({ form }) => queued.get(form)?.length);

const composerOf = (node) => node.closest?.("form.composer");
const wordsOf = (form) => form.elements.text;
const waitingInBox = (form) => (queued.get(form) ?? []).filter((fields) => !apart.has(fields));

const tickedIn = (form) => [...form.querySelectorAll("[name=to]:checked")];
const isTicked = (ticked, { value }) => ticked.some((box) => box.value === value);

// With its hearer gone from the list, a half-typed whisper would go to the whole table.
function stopWhisper(form) {
  say("Someone you were whispering to has left. Choose again who hears you.", "warning");
  chooseHearers(form);
  if (wordsOf(form).value.trim()) handBack(wordsOf(form).value);
  typeInto(wordsOf(form), "");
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
const chooseHearers = (form) => store.putHearers(tickedIn(form).map(({ value }) => value));

// The box is drawn afresh whenever the feed or the page is opened. Unsent words have their own hearers.
function tickChosen(form) {
  const chosen = store.getHearers();
  if (!chosen || wordsOf(form).value || store.get(keyOf(form))) return;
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

function followHearers() {
  nameAllHearers();
  composers().forEach(tickChosen);
}

// Were the hearers cleared after each line, the next whisper would go to the whole table.
function keepChoices(form) {
  const words = wordsOf(form);
  const typed = words.value;
  const chosen = [...form.querySelectorAll("select, [name=speaker], [name=to]:checked")];
  const values = chosen.map((field) => [field, field.type === "checkbox" || field.value]);
  const keep = () => {
    for (const [field, value] of values) typeInto(field, value);
    if (typed.startsWith(sent.get(form))) typeInto(words, typed.slice(sent.get(form).length));
    sent.delete(form);
  };
  queueMicrotask(() => whileInPage(form, keep));
}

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

// Left to the browser, Enter on a name would send the line to those who were ticked before.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".composer [name=to]")) return;
  event.preventDefault();
  typeInto(event.target, !event.target.checked);
  chooseHearers(event.target.form);
  guardWhispers(event.target.form);
});

document.addEventListener("keydown", (event) => {
  const form = composerOf(event.target);
  if (!form || event.target !== wordsOf(form) || event.key !== "Enter") return;
  // A phone has no Shift key to ask for a new line with.
  if (event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  sayInTurn(form);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest(".composer .tapped")) sayInTurn(composerOf(target));
});

function sayInTurn(form) {
  const { value } = wordsOf(form);
  const waiting = queued.get(form) ?? [];
  const earlier = [sent.get(form), ...waitingInBox(form).map((each) => each.get("text"))].join("");
  const line = value.startsWith(earlier) ? value.slice(earlier.length) : value;
  if (!line.trim()) return;
  const fields = new FormData(form);
  fields.set("text", line);
  queued.set(form, [...waiting, fields]);
  if (!waiting.length) sendInTurn(form);
}

const isInBox = (form, fields) =>
  !apart.has(fields) && wordsOf(form).value.includes(fields.get("text"));

// A form sends one act at a time, and a quick talker's next line may be ready before that ends.
function sendInTurn(form) {
  const next = queued.get(form)?.[0];
  const gone = !form.isConnected && !form.closest("[data-loaded]");
  if (!next || gone || !(apart.has(next) || isInBox(form, next))) return stopWaiting(form);
  const send = form.querySelector("button.primary:not(.tapped)");
  if (send) whileInPage(send, () => send.click());
  setTimeout(sendInTurn, 100, form);
}

// A waiting line that has been typed over is nowhere else.
function stopWaiting(form) {
  const lines = queued.get(form) ?? [];
  queued.delete(form);
  for (const fields of lines) if (!isInBox(form, fields)) handBack(fields.get("text"));
}

// Returns what is typed after the line that was sent, less the lines that wait behind it.
function takeOutWaiting(form, line = "") {
  let rest = wordsOf(form).value.slice(line.length);
  for (const fields of waitingInBox(form).filter((each) => isInBox(form, each))) {
    rest = rest.replace(fields.get("text"), "");
    apart.add(fields);
  }
  addEventListener("pagehide", () => stopWaiting(form), { once: true });
  return rest;
}

function standingIn(form) {
  const line = unarrived.has(form) ? standing.get(form) : "";
  return line && wordsOf(form).value.startsWith(line) ? line : "";
}

function wouldBeOverheard(form, fields) {
  const to = [...fields].flatMap(([name, value]) => (name === "to" ? value : []));
  const ticked = tickedIn(form);
  return to.length && (!ticked.length || ticked.some(({ value }) => !to.includes(value)));
}

// Left in the box under other hearers, a whisper that failed would go out with the next Enter.
function guardWhispers(form) {
  const [line, act] = [standingIn(form), unarrived.get(form)];
  const lines = line ? [act.fields, ...waitingInBox(form)] : waitingInBox(form);
  if (!lines.some((fields) => wouldBeOverheard(form, fields))) return;
  typeInto(wordsOf(form), takeOutWaiting(form, line));
  standing.delete(form);
  if (sent.has(form)) sent.set(form, "");
  else if (line) handBackFailed(act);
}

// A line that has waited goes as it stood at its Enter, whatever has been typed or ticked since.
document.addEventListener(
  "htmx:configRequest",
  ({ detail: { elt, formData } }) => {
    lastTaken = queued.get(elt)?.shift();
    if (!lastTaken) return;
    for (const name of new Set(formData.keys())) formData.delete(name);
    for (const [name, value] of lastTaken) formData.append(name, value);
  },
  true,
);

document.addEventListener("act:done", ({ detail: { form } }) => unarrived.delete(form));

// Try again sends only the line that failed, and would leave a whisper behind it to be overlooked.
document.addEventListener("act:failed", ({ detail: { form } }) => {
  if (waitingInBox(form).some((fields) => fields.has("to"))) {
    const line = standingIn(form);
    typeInto(wordsOf(form), line + takeOutWaiting(form, line));
  }
  stopWaiting(form);
  sent.delete(form);
});

document.addEventListener("act:sent", ({ detail }) => {
  const { form, fields, again } = detail;
  if (!composerOf(form)) return;
  unarrived.set(form, detail);
  const line = new Map(fields).get("text");
  if (apart.has(lastTaken)) standing.delete(form);
  else if (!again || wordsOf(form).value === line) standing.set(form, line);
  sent.set(form, standing.get(form) === line ? line : "");
  if (again) return;
  chooseHearers(form);
  form.querySelector("details")?.removeAttribute("open");
  form.closest(".feed").querySelector(".feed-scroll").scrollTop = 0;
  wordsOf(form).focus({ preventScroll: true });
});

document.addEventListener("reset", ({ target }) => composerOf(target) && keepChoices(target));
document.addEventListener("input", ({ target, isTrusted }) => {
  const form = isTrusted && composerOf(target);
  if (form) chooseHearers(form);
  if (form && target.name === "to") guardWhispers(form);
  nameAllHearers();
  // What is typed over a line may come to begin as that did.
  if (!form || wordsOf(form).value.startsWith(standing.get(form))) return;
  standing.delete(form);
  if (sent.has(form)) sent.set(form, "");
});
for (const name of ["page:morphed", "focusin"]) document.addEventListener(name, followHearers);
takeOverHearers();
followHearers();
