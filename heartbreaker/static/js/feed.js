// The box to say something in: Enter sends, and a quick talker's lines go in turn.
import { whileInPage } from "./dialogs.js";
import {
  chooseHearers,
  composerOf,
  followHearers,
  noteHearers,
  tickedIn,
  boxOf,
} from "./hearers.js";
import { caretIn } from "./morph.js";
import { handBackFailed } from "./strays.js";
import { queues } from "./turns.js";
import { handBack, isComposing, keptAs, typeInto } from "./typing.js";

const sent = new WeakMap();
const standing = new WeakMap(); // The last line sent, until it is typed over.
const queued = new WeakMap();
const apart = new WeakSet(); // Waiting lines that have been taken out of the box.
const unarrived = new WeakMap(); // The last act sent, until it is done.
const uncut = new WeakSet(); // A word being composed would be doubled if its box changed.
let composing = null;
let lastTaken = null;
queues.push(({ form }) => queued.get(form)?.length);

const waitingInBox = (form) => (queued.get(form) ?? []).filter((fields) => !apart.has(fields));
const endedIn = (form, line = sent.get(form)) => [
  line,
  ...waitingInBox(form).map((each) => each.get("text")),
];

// What has been typed after the line stays, with its caret.
function cutSent(form, { value, start, end }) {
  const [box, line] = [boxOf(form), sent.get(form)];
  sent.delete(form);
  if (line === undefined || !value.startsWith(line)) return;
  typeInto(box, value.slice(line.length));
  if (box === document.activeElement)
    box.setSelectionRange(Math.max(0, start - line.length), Math.max(0, end - line.length));
}

document.addEventListener("compositionstart", ({ target }) => (composing = target));
document.addEventListener("compositionend", ({ target }) => {
  composing = null;
  if (uncut.delete(target.form)) cutSent(target.form, caretIn(target));
});

// Were the hearers cleared after each line, the next whisper would go to the whole table.
function keepChoices(form) {
  const held = caretIn(boxOf(form));
  const chosen = [...form.querySelectorAll("select, [name=speaker], [name=to]")];
  const values = chosen.map((one) => [one, one.type === "checkbox" ? one.checked : one.value]);
  const keep = () => {
    for (const [field, value] of values)
      if (value !== false || field.checked) typeInto(field, value);
    // Emptying the box ends its word, and no event says so.
    if (composing === boxOf(form) && !composing.value) composing = null;
    if (composing === boxOf(form)) uncut.add(form);
    else cutSent(form, held);
    followHearers();
  };
  queueMicrotask(() => whileInPage(form, keep));
}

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
  if (!form || event.target !== boxOf(form) || event.key !== "Enter") return;
  // A phone has no Shift key to ask for a new line with.
  if (event.shiftKey || isComposing(event) || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  sayInTurn(form);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest(".composer .tapped")) sayInTurn(composerOf(target));
});

function sayInTurn(form) {
  const { value } = boxOf(form);
  const waiting = queued.get(form) ?? [];
  const earlier = endedIn(form).join("");
  const line = value.startsWith(earlier) ? value.slice(earlier.length) : value;
  if (!line.trim()) return;
  const fields = new FormData(form);
  fields.set("text", line);
  queued.set(form, [...waiting, fields]);
  if (!waiting.length) sendInTurn(form);
}

const isInBox = (form, fields) =>
  !apart.has(fields) && boxOf(form).value.includes(fields.get("text"));

// A form sends one act at a time, and a quick talker's next line may be ready before that ends.
function sendInTurn(form) {
  const next = queued.get(form)?.[0];
  // A closed dialog's lines still go, unless it has been opened again with them in its box.
  const gone =
    !form.isConnected && (!form.closest("[data-loaded]") || document.getElementById(form.id));
  if (!next || gone || !(apart.has(next) || isInBox(form, next))) return stopWaiting(form);
  const send = form.querySelector("button.primary:not(.tapped)");
  if (send && !uncut.has(form)) whileInPage(send, () => send.click());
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
  let rest = boxOf(form).value.slice(line.length);
  for (const fields of waitingInBox(form).filter((each) => isInBox(form, each))) {
    rest = rest.replace(fields.get("text"), "");
    apart.add(fields);
  }
  addEventListener("pagehide", () => stopWaiting(form), { once: true });
  return rest;
}

function standingIn(form) {
  const line = unarrived.has(form) ? standing.get(form) : "";
  return line && boxOf(form).value.startsWith(line) ? line : "";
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
  typeInto(boxOf(form), takeOutWaiting(form, line));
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

// Enter left no mark between the lines that stay in the box.
function parted(form, lines) {
  const [{ value }, run] = [boxOf(form), lines.join("")];
  const parts = [...lines, value.slice(run.length)].filter(Boolean);
  return value.startsWith(run) ? parts.join("\n") : value;
}

// Try again sends only the line that failed, and would leave a whisper behind it to be overlooked.
document.addEventListener("act:failed", ({ detail: { form } }) => {
  const [line, waiting] = [standingIn(form), waitingInBox(form)];
  keptAs.delete(boxOf(form));
  if (waiting.some((fields) => fields.has("to")))
    typeInto(boxOf(form), line + takeOutWaiting(form, line));
  else if (waiting.length) typeInto(boxOf(form), parted(form, endedIn(form, line)));
  stopWaiting(form);
  sent.delete(form);
});

document.addEventListener("act:sent", ({ detail }) => {
  const { form, fields, again } = detail;
  if (!composerOf(form)) return;
  unarrived.set(form, detail);
  const line = new Map(fields).get("text");
  if (apart.has(lastTaken)) standing.delete(form);
  else if (!again || boxOf(form).value === line) standing.set(form, line);
  sent.set(form, standing.get(form) === line ? line : "");
  keptAs.set(boxOf(form), () => parted(form, endedIn(form)));
  if (again) return;
  noteHearers(form);
  form.querySelector("details")?.removeAttribute("open");
  form.closest(".feed").querySelector(".feed-scroll").scrollTop = 0;
  boxOf(form).focus({ preventScroll: true });
});

document.addEventListener("reset", ({ target }) => composerOf(target) && keepChoices(target));
document.addEventListener("input", ({ target, isTrusted }) => {
  const form = isTrusted && composerOf(target);
  if (form && target.name === "to") guardWhispers(form);
  // What is typed over a line may come to begin as that did.
  if (!form || boxOf(form).value.startsWith(standing.get(form))) return;
  standing.delete(form);
  if (sent.has(form)) sent.set(form, "");
});
