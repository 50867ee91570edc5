// Shows why an act failed, where the tap was.
import { released } from "./pressing.js";
import { seq } from "./refresh.js";
import { element, say } from "./toasts.js";
import { isWritingOutside } from "./typing.js";

const LOST = "That did not arrive. Check your connection.";
// Nothing is kept of an act that sets a password, so the page cannot ask what became of it.
const UNHEARD = "No answer came, but it may have been done: see if the new password signs you in.";
const STALE = "That was not done: this page is out of date. Reload it and try again.";
const BROKEN = "The server could not do that just now.";
const TOO_LARGE = "That is too large to send.";
const UNQUOTED = "Something has been hidden since. Save again to see what clashes now.";
export const TIME_TO_READ = 5000;
const passing = new Map();
const warnings = new Map();
const owners = new WeakMap();
let refusalsShown = 0;
let doubted = [];

// A dialog that is opened again brings a new copy of its form.
export const isSameForm = (old, form) =>
  old === form || (!old.isConnected && old.getAttribute("action") === form.getAttribute("action"));

// A toast, or word that no answer came, stays until its own form is sent again.
export function clearRefusals(form, within = document) {
  for (const old of document.querySelectorAll("[data-shown]:not(.unsent)")) {
    const owner = owners.get(old);
    if (owner ? isSameForm(owner, form) : within.contains(old)) old.remove();
  }
  for (const field of within.querySelectorAll("[aria-errormessage^=refusal]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

// That a tap was not sent is true until its form is next sent anew.
export function warnUntilSent(text, form) {
  withdrawWarning(form);
  warnings.set(say(text, "warning"), form);
}

function withdrawWarning(form) {
  for (const [toast, owner] of warnings)
    if (isSameForm(owner, form) && warnings.delete(toast)) released().then(() => toast.remove());
}

document.addEventListener("act:sent", ({ detail }) => detail.again || withdrawWarning(detail.form));

// An answer of 4xx is final. With none, or a server's fault, the same act may be sent again.
export const isFinal = (status) => status >= 200 && status < 500;

// A form with several errors is answered with a refusal for each.
export function readRefusal({ status, responseText }, sendAgain, form) {
  const reply = new DOMParser().parseFromString(responseText, "text/html");
  const refusals = [...reply.querySelectorAll(".refusal")];
  if (!refusals.length)
    refusals.push(element("div", { className: "refusal", textContent: excuse(status, form) }));
  if (!isFinal(status)) {
    owners.set(refusals[0], form);
    refusals[0].append(
      " ",
      element("button", { type: "button", textContent: "Try again", onclick: sendAgain }),
    );
  }
  return refusals;
}

function excuse(status, form) {
  if (status === 413) return TOO_LARGE;
  if (isFinal(status)) return STALE;
  if (status) return BROKEN;
  return form.querySelector("[autocomplete=new-password]") ? UNHEARD : LOST;
}

export function showRefusal(refusals, form, button) {
  clearRefusals(form, form);
  if (!form.isConnected || form.closest("dialog:not([open])"))
    return refusals.map((one) => showAsToast(one, form));
  for (const refusal of refusals) {
    refusal.id = `refusal-${++refusalsShown}`;
    refusal.setAttribute("role", "alert");
    refusal.dataset.shown = "";
    const field = fieldNamed(form, refusal.dataset.field);
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-errormessage", refusal.id);
    place(refusal, form, button, field);
    for (let node = refusal; node; node = node.parentElement)
      if (node.matches("details")) node.open = true;
  }
  if (!isWritingOutside(form))
    form.querySelector("[aria-errormessage^=refusal]")?.focus({ preventScroll: true });
  form.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  return refusals;
}

// A refusal for how things stood may be untrue once they change. One that asks something stays.
// If catching up has taken away its form, it has not been read yet.
export function letPass(shown) {
  const read = new Promise((resolve) => setTimeout(resolve, TIME_TO_READ));
  for (const refusal of shown) {
    const asks = refusal.matches(".refusal") && refusal.querySelector("button");
    if (asks) continue;
    if (refusal.parentElement && !refusal.isConnected) sayInPassing(refusal);
    else if (!refusal.dataset.field) passing.set(refusal, { at: seq(), read });
  }
}

function sayInPassing(refusal) {
  const links = [...refusal.querySelectorAll("a")];
  for (const link of links) link.remove();
  say(refusal.textContent, "info", ...links);
}

// Its form has gone or is shut away, and with it any button but the one that needs no form.
function showAsToast(refusal, form) {
  const again = refusal.querySelector("button[type=button]");
  for (const button of refusal.querySelectorAll("button")) button.remove();
  const toast = say(refusal.textContent, "error", ...(again ? [again] : []));
  toast.dataset.shown = "";
  owners.set(toast, form);
  toast.dataset.code = refusal.dataset.code ?? "";
  return toast;
}

// "row_name[2]" is the third field of that name.
function fieldNamed(form, wanted = "") {
  const [, name, index] = wanted.match(/^(.*?)(?:\[(\d+)\])?$/s);
  const named = [...form.querySelectorAll(`[name="${CSS.escape(name)}"]:not(button)`)];
  return (index ? named.slice(index, Number(index) + 1) : named).find(
    (field) => field.type !== "hidden",
  );
}

function place(refusal, form, button, field) {
  const row = field?.closest("[data-refusals]");
  const group = field?.closest(".field, .check, fieldset");
  if (button?.matches(".trait") && button.isConnected) button.after(refusal);
  else if (row) row.append(refusal);
  else if (group && form.contains(group) && !form.matches(".inline-form")) group.after(refusal);
  else form.append(refusal);
}

document.addEventListener("page:morphed", () => {
  if (!document.getElementById("paused")) document.querySelector("[data-code=paused]")?.remove();
  for (const [refusal, { at, read }] of passing) {
    if (seq() === at) continue;
    passing.delete(refusal);
    read.then(released).then(() => refusal.remove());
  }
});

// A clash quotes someone else's words, which may be what was hidden, unless that came before it.
document.addEventListener("page:stale", () => {
  doubted = [...document.querySelectorAll("[data-quoted-at]")];
});
document.addEventListener("page:morphed", () => {
  for (const list of doubted.filter(({ dataset }) => seq() > Number(dataset.quotedAt)))
    list.replaceWith(element("p", { textContent: UNQUOTED }));
});
