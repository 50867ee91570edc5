// Shows why an act failed, where the tap was.
import { element, say } from "./toasts.js";

const LOST = "That did not arrive. Check your connection.";
const STALE = "That was not done: this page is out of date. Reload it and try again.";
const BROKEN = "The server could not do that just now.";
const TOO_LARGE = "That is too large to send.";

export function clearRefusals() {
  for (const old of document.querySelectorAll("[data-shown]")) old.remove();
  for (const field of document.querySelectorAll("[aria-errormessage=refusal]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

// An answer of 4xx is final. With none, or a server's fault, the same act may be sent again.
export const isFinal = (status) => status >= 200 && status < 500;

export function readRefusal({ status, responseText }, sendAgain) {
  const sent = new DOMParser().parseFromString(responseText, "text/html").querySelector(".refusal");
  const refusal = sent ?? element("div", { className: "refusal", textContent: excuse(status) });
  if (!isFinal(status)) {
    refusal.append(
      " ",
      element("button", { type: "button", textContent: "Try again", onclick: sendAgain }),
    );
  }
  return refusal;
}

function excuse(status) {
  if (status === 413) return TOO_LARGE;
  if (isFinal(status)) return STALE;
  return status ? BROKEN : LOST;
}

export function showRefusal(refusal, form, button) {
  clearRefusals();
  if (!form.isConnected) return say(refusal.textContent, "error");
  Object.assign(refusal, { id: "refusal" }).setAttribute("role", "alert");
  refusal.dataset.shown = "";
  if (button?.matches(".trait") && button.isConnected) button.after(refusal);
  else form.append(refusal);
  markField(form, refusal.dataset.field);
  refusal.scrollIntoView({ block: "nearest" });
}

function markField(form, name) {
  const field =
    name && form.querySelector(`[name="${CSS.escape(name)}"]:not(button, [type=hidden])`);
  if (!field) return;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", "refusal");
  field.focus({ preventScroll: true });
}
