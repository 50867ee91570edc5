// Offers names after an @ in a journal text. Typing the whole name works without it.
import { REACTION } from "./late-taps.js";
import { released } from "./pressing.js";
import { hidings } from "./refresh.js";
import { isComposing } from "./typing.js";

const TYPING_A_NAME = /(?:^|[^\p{Script=Latin}0-9])@(?!\s)([^@\n]{0,40})$/u;
const IN_AN_ADDRESS = /(?::\/\/|\w\.[a-z]{2,}\/)(?:\S{0,300}[/=])?@[^@]*$/;
let inserting = false;
let unseenUntil = 0;

const listOf = (field) => document.getElementById(field.getAttribute("aria-controls"));
const onOffer = (field) =>
  !listOf(field).hidden && listOf(field).querySelector("[aria-selected=true]")?.dataset.name;

function typedName(field) {
  const before = field.value.slice(0, field.selectionStart);
  return IN_AN_ADDRESS.test(before) ? undefined : TYPING_A_NAME.exec(before)?.[1];
}

const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'‘’ʼ"“”]/gu, "");

// The list comes late, and the caret may have gone on. A name must not replace other words.
function fits(field, option) {
  const typed = typedName(field);
  if (typed === undefined) return false;
  return typed === listOf(field).dataset.typed || fold(option.dataset.name).includes(fold(typed));
}

function on(name, handle) {
  document.addEventListener(
    name,
    (event) => event.target.matches?.("[data-mentions]") && handle(event.target, event),
  );
}

on("input", (field, { isTrusted }) => (isTrusted && !inserting ? suggest(field) : close(field)));

async function suggest(field) {
  const [typed, hidden] = [typedName(field), hidings];
  if (typed === undefined) return close(field);
  narrow(field, typed);
  const reply = await fetch(`${field.dataset.mentions}?q=${encodeURIComponent(typed)}`).catch(
    () => null,
  );
  const options = reply?.ok && !reply.redirected ? await reply.text() : "";
  await released();
  if (typed !== typedName(field) || field !== document.activeElement) return;
  if (hidden !== hidings) return suggest(field); // One of these may have been hidden on its way.
  const was = onOffer(field);
  offer(field, options);
  if (onOffer(field) !== was) unseenUntil = performance.now() + REACTION;
}

// Enter may come before the next list. Until then this one keeps what fits, in the server's order.
function narrow(field, typed) {
  const list = listOf(field);
  const fitting = list.hidden ? [] : [...list.children].filter((option) => fits(field, option));
  const begins = ({ dataset }) => fold(dataset.name).startsWith(fold(typed));
  fitting.sort((one, other) => begins(other) - begins(one));
  if (fitting.length) offer(field, fitting.map(({ outerHTML }) => outerHTML).join(""));
}

on("keydown", (field, event) => {
  const list = listOf(field);
  if (list.hidden || isComposing(event)) return;
  const chosen = list.querySelector("[aria-selected=true]");
  if (![...list.children].some((option) => fits(field, option))) return close(field);
  // Enter that comes with a name was not meant for it.
  if (event.key === "Enter" && (event.shiftKey || performance.now() < unseenUntil))
    return close(field);
  if (event.key.startsWith("Arrow")) unseenUntil = 0;
  const act = {
    ArrowDown: () => highlight(field, chosen.nextElementSibling ?? list.firstElementChild),
    ArrowUp: () => highlight(field, chosen.previousElementSibling ?? list.lastElementChild),
    Enter: () => insert(field, chosen),
    Escape: () => close(field),
  }[event.key];
  if (act) event.preventDefault();
  act?.();
});

// The list has room of its own, so closing it moves whatever is being pressed below.
on("focusout", async (field) => {
  await released();
  if (field !== document.activeElement) close(field);
});

// No fetch renews the names on offer, and one may have been hidden. The next letter asks again.
document.addEventListener("page:stale", async () => {
  await released();
  for (const field of document.querySelectorAll("[data-mentions]")) offer(field, "");
});

const optionAt = ({ target }) => target.closest(".suggestions [role=option]");

// The press would otherwise take the focus from the text.
document.addEventListener("mousedown", (event) => optionAt(event) && event.preventDefault());

document.addEventListener("click", (event) => {
  const option = optionAt(event);
  if (option) insert(option.closest(".mentioning").querySelector("textarea"), option);
});

function offer(field, options) {
  const list = listOf(field);
  // A name that the arrow keys have reached is what the next Enter is for.
  const reached = !list.hidden && list.querySelector("[aria-selected=true]:not(:first-child)");
  list.innerHTML = options;
  if (!list.firstElementChild) return close(field);
  list.hidden = false;
  list.dataset.typed = typedName(field);
  const same = [...list.children].find(({ textContent }) => textContent === reached?.textContent);
  highlight(field, same ?? list.firstElementChild);
}

function highlight(field, chosen) {
  for (const [index, option] of [...listOf(field).children].entries()) {
    option.id = `${field.id}-option-${index}`;
    option.setAttribute("aria-selected", option === chosen);
  }
  field.setAttribute("aria-activedescendant", chosen.id);
  chosen.scrollIntoView({ block: "nearest" });
}

// The space keeps the next word from running into the name, which would then link to nothing.
function insert(field, option) {
  const [{ name }, caret, typed] = [option.dataset, field.selectionStart, typedName(field)];
  if (!fits(field, option)) return close(field);
  const end = caret + restOf(name, typed, field.value.slice(caret)).length;
  field.focus();
  field.setSelectionRange(caret - typed.length, end);
  // Any other way of changing the text breaks the browser's own undo and redo.
  inserting = true;
  document.execCommand("insertText", false, `${name} `);
  inserting = false;
}

// Spaced so that one text holds another only by whole words.
const spaced = (text) => ` ${fold(text.trimEnd()).replace(/[^\p{L}\p{N}]/gu, " $& ")} `;

// The caret may be inside the name. Between words, what follows is taken only if it ends the name.
function restOf(name, typed, after) {
  const words = [...after.matchAll(/[\p{L}\p{M}\p{N}]+ ?/gu)].slice(0, name.length);
  const rests = words.map(({ 0: word, index }) => after.slice(0, index + word.length));
  const holds = /\S$/.test(typed) && words[0]?.index === 0 ? "includes" : "endsWith";
  return rests.filter((rest) => spaced(name)[holds](spaced(typed + rest))).pop() ?? "";
}

function close(field) {
  listOf(field)?.toggleAttribute("hidden", true);
  field.removeAttribute("aria-activedescendant");
}
