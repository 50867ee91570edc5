// Turns part of the page into its newer self, keeping what belongs to the reader:
// focus, half-typed text, open disclosures and dialogs, and a refusal not yet answered.
import { isVersion, isWider, notesReaders } from "./snapshots.js";
import { catchingUp, isDirty, isTouched, rescue, touchedFields } from "./typing.js";

const moves = new MutationObserver(() => {});
let formsNamed = 0;

export function morph(old, fresh) {
  const focusPath = ancestors(document.activeElement);
  const aim = focusedButton(old);
  const caret = caretIn(document.activeElement);
  const typed = touchedFields(old);
  const waiting = old.querySelectorAll(".tapped");
  const opened = [...document.querySelectorAll("dialog[open]")].map((one) => ancestors(one));
  pairFormsInUse(old, fresh);
  const paired = pairChoices(typed, fresh);
  untickNewcomers(old, fresh);
  moves.observe(old, { childList: true, subtree: true });
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: mayMorph,
      beforeNodeRemoved: (node) => !isRefusal(node),
      beforeAttributeUpdated: mayUpdate,
      afterNodeAdded: (node) => animate(node, "arrived"),
    },
  });
  for (const choice of paired) choice.removeAttribute("id");
  for (const control of waiting) control.classList.add("tapped");
  htmx.process(old);
  keepDialogsModal(opened);
  keepFocusNear(aim && hasLostItsButton(aim) ? focusPath.slice(1) : focusPath);
  if (caret) keepCaret(caret);
  rescue(typed);
}

// A pushed region takes the place of its namesake, or joins the end of the list that it names.
export function place(region) {
  const old = document.getElementById(region.id);
  if (region.hasAttribute("data-gone")) return old?.remove();
  if (old) return morph(old, region);
  const list = document.getElementById(region.dataset.into);
  if (!list) return;
  list.append(region);
  htmx.process(region);
  animate(region, "arrived");
  const alike = [...list.children].filter((row) => row.dataset.sort === region.dataset.sort);
  for (const row of alike.slice(0, -Number(list.dataset.most))) row.remove();
}

const isRefusal = (node) => node instanceof Element && node.matches("[data-shown]");

function mayMorph(node, next) {
  if (!(node instanceof Element && isReaders(node, next))) return true;
  if (node.type === "select-one") renewOptions(node, next.cloneNode(true));
  for (const limit of ["min", "max"]) if (next[limit]) node[limit] = next[limit];
  return false;
}

// What was chosen stays, though it be no longer on offer. The other options follow the game.
function renewOptions(select, fresh) {
  const [chosen] = select.selectedOptions;
  if (chosen && ![...fresh.options].some(({ value }) => value === chosen.value))
    fresh.append(new Option(fresh.dataset.unlisted ?? chosen.text, chosen.value));
  if (fresh.innerHTML === select.innerHTML) return;
  select.innerHTML = fresh.innerHTML;
  if (chosen) select.value = chosen.value;
}

// A list that starts on its first option counts as chosen once the rest of its form is begun,
// or has been opened to be used.
function isAccepted(node, next) {
  if (node.type !== "select-one" || !node.form) return false;
  if (!isDirty(node.form) && !node.closest("dialog, details")?.open) return false;
  return ![node, next].some((select) => select.querySelector("[selected]"));
}

function isReaders(node, next) {
  if (node.hasAttribute("data-keep") && next.hasAttribute("data-keep")) return true;
  // Half a date has no value, and fires no event to say that it is begun.
  if (isTouched(node) || node.validity?.badInput || isAccepted(node, next))
    return node.name === next.name && node.disabled === next.disabled;
  return holdsWhatWasSeen(node, next) && node.name === next.name;
}

// A hidden field says what the typing started from. `was_X` and `base` say it for a merge, which
// needs the true start; any other is brought up to date once the form has been answered.
// `saw` speaks for the page around it, and so changes with that.
function holdsWhatWasSeen({ type, form, name, value }, next) {
  if (type !== "hidden" || !form || ["csrfmiddlewaretoken", "saw"].includes(name)) return false;
  const edited = [...form.elements].filter((field) => `was_${field.name}` === name);
  if (edited.length) return edited.some(isTouched);
  const begun = touchedFields(form).some(isBegun);
  // Who reads the words narrows at once, and widens only once their writer has been stopped and told.
  if (notesReaders(next)) return begun && isWider(next.value, value) && !catchingUp.get(form);
  return begun && (name === "base" || !catchingUp.has(form));
}

// A face waits its turn, and a box that is empty again holds nothing that was meant for anywhere.
const isBegun = ({ dataset, value, defaultValue }) =>
  !dataset.usedBy && (value !== "" || defaultValue !== "");

function mayUpdate(name, node) {
  if (name === "class" && node.matches(".box, .stone, .die")) noteChange(node);
  return name !== "open" && !(name === "tabindex" && node === document.activeElement);
}

function noteChange(piece) {
  const looks = () => piece.getAttribute("class").replace(/ (changed|arrived)/g, "");
  const before = looks();
  queueMicrotask(() => {
    if (looks() !== before) animate(piece, piece.matches(".die") ? "arrived" : "changed");
  });
}

function animate(node, motion) {
  if (!(node instanceof Element)) return;
  node.classList.add(motion);
  setTimeout(() => node.classList.remove(motion), 600);
}

// Morphing matches by id, then by position. Without an id, a form in use could be turned into
// its neighbour, and what was typed for one thing be sent to another.
function pairFormsInUse(old, fresh) {
  const [before, after] = [old, fresh].map((root) =>
    [...root.querySelectorAll("form")].filter(isUnnamed),
  );
  for (const form of before) {
    form.removeAttribute("id");
    if (!isInUse(form)) continue;
    const id = `form-in-use-${++formsNamed}`;
    for (const one of [form, twinOf(form, before, after)]) one?.setAttribute("id", id);
  }
}

// A changed choice is never morphed, so by position alone it would end up beside another's label.
function pairChoices(typed, fresh) {
  const choices = typed.filter(({ id, type }) => !id && ["radio", "checkbox"].includes(type));
  return choices.flatMap((choice, index) => {
    const inputs = [...fresh.querySelectorAll("input:not([id])")];
    const twin = inputs.find((other) => offer(other) === offer(choice));
    const pair = twin ? [choice, twin] : [choice];
    for (const one of pair) one.id = `choice-in-use-${index}`;
    return pair;
  });
}

// A radio button that arrived ticked would take the tick from the one that the reader has.
function untickNewcomers(old, fresh) {
  const isHeld = (radio) => isTouched(radio) || radio.hasAttribute("data-keep");
  const held = [...old.querySelectorAll("[type=radio]")].filter(isHeld);
  for (const radio of fresh.querySelectorAll("[type=radio][checked]")) {
    const rivals = held.filter((one) => group(one) === group(radio));
    if (rivals.length && !rivals.some(({ value }) => value === radio.value))
      radio.removeAttribute("checked");
  }
}

// Attributes, not properties: a field named "id" or "action" would shadow the property.
const isUnnamed = (form) => /^(form-in-use-|$)/.test(form.getAttribute("id") ?? "");
const action = (form) => form.getAttribute("action");
const group = ({ type, name, form }) => [type, name, form?.getAttribute("id")].join();
const offer = (choice) => [group(choice), choice.value].join();
// An answer that is still to come will empty its form, whatever that has become.
const isInUse = (form) =>
  isDirty(form) || form.matches(":focus-within") || form.querySelector("[data-shown], .tapped");

// As little as tells it from the rest: its address, what it names, and only then what it saw.
function twinOf(form, before, after) {
  let [was, now] = [before, after];
  for (const mark of [action, (one) => subject(one, "saw"), subject]) {
    [was, now] = [was, now].map((forms) => forms.filter((other) => mark(other) === mark(form)));
    if (was.length === 1 && now.length === 1) break;
  }
  return now[was.indexOf(form)];
}

// The version that an edit began from falls behind, and its form is the same form still.
function subject(form, ignored) {
  const hidden = form.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])");
  const naming = [...hidden].filter((field) => !isVersion(field) && field.name !== ignored);
  return JSON.stringify(naming.map(({ name, value }) => [name, value]));
}

// A browser that cannot move a node in place drops an open dialog out of the top layer.
function keepDialogsModal(paths) {
  const moved = moves.takeRecords().flatMap(({ removedNodes }) => [...removedNodes]);
  moves.disconnect();
  if (document.body.moveBefore) return;
  for (const path of paths.filter((nodes) => nodes.some((node) => moved.includes(node)))) {
    if (!path[0].isConnected) continue;
    path[0].close();
    path[0].showModal();
  }
}

const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);

const wording = (button) => button.getAttribute("aria-label") ?? button.textContent;
const sends = ({ name, value }) => `${name}=${value}`;
const buttonsOf = (form) => [...(form?.elements ?? [])].filter((one) => one.matches("button"));

function focusedButton(root) {
  const button = root.querySelector("button:focus");
  if (!button) return null;
  const { form, name } = button;
  // One that the reader has just pressed may turn into its next step, as Reveal does into Hide.
  const mayTurn = !name || button.matches(".tapped");
  const taken = buttonsOf(form).map(wording);
  return { button, form, sent: sends(button), words: wording(button), mayTurn, taken };
}

// A form's buttons are matched by position, so the one with the focus may have become its neighbour.
function hasLostItsButton({ button, form, sent, words, mayTurn, taken }) {
  const twin = buttonsOf(form).find((other) => sends(other) === sent && wording(other) === words);
  const isSame = wording(button) === words || (button.name && sends(button) === sent);
  const hasTurned = mayTurn && !twin && !taken.includes(wording(button));
  if (button.isConnected && (isSame || hasTurned)) return false;
  button.blur();
  twin?.focus({ preventScroll: true });
  return true;
}

export function caretIn(field) {
  const { value, selectionStart: start, selectionEnd: end } = field ?? {};
  return Number.isInteger(start) && { field, value, start, end };
}

// A box that has only been pointed at takes others' edits, which would send its caret to the end.
function keepCaret({ field, value, start, end }) {
  if (field !== document.activeElement || field.value === value || !caretIn(field)) return;
  const isAhead = field.value.startsWith(value.slice(0, end));
  const at = Math.max(0, isAhead ? start : start + field.value.length - value.length);
  const isSame = field.value.startsWith(value.slice(start, end), at);
  field.setSelectionRange(at, isSame ? at + end - start : at);
}

// A control that is only disabled needs no help: the browser tabs on from where it stands.
function keepFocusNear(path) {
  if (document.activeElement !== document.body) return;
  const near = path.find((node) => node.isConnected && node.getClientRects().length);
  if (!near || near === document.body || near.disabled) return;
  if (near.tabIndex < 0) near.tabIndex = -1;
  near.focus({ preventScroll: true });
}
