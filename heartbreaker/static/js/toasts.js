// Passing messages, and words for screen readers alone.
import { released } from "./pressing.js";

const LINGER = 6000;
const MOST_ANNOUNCED = 20;
const toasts = document.getElementById("toasts");

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Nothing behind a dialog can be tapped. Words that are handed back can wait until it closes.
function shelve(toast) {
  const shelf = !toast.matches(".handed-back") && document.querySelector("dialog[open] > .toasts");
  (shelf || toasts).append(toast);
  const moveOut = () => toast.parentElement && shelve(toast);
  if (shelf) shelf.parentElement.addEventListener("close", moveOut, { once: true });
}

export function showToast(toast) {
  const close = element("button", { className: "quiet", textContent: "×" });
  close.setAttribute("aria-label", "Dismiss");
  close.addEventListener("click", () => toast.remove());
  toast.append(close);
  released().then(() => shelve(toast));
  if (toast.matches(".error, .warning")) return;
  toast.querySelector("p").addEventListener("click", () => toast.remove());
  setTimeout(() => released().then(() => toast.remove()), LINGER);
}

export function say(text, level, ...more) {
  const toast = element("div", { className: `toast ${level}` });
  toast.append(element("p", { textContent: text }), ...more);
  showToast(toast);
  return toast;
}

export function offerBack(text, label, bringBack, level = "info") {
  const back = element("button", { textContent: label });
  const toast = say(text, level, back);
  back.addEventListener("click", () => {
    toast.remove();
    bringBack();
  });
}

export function announce(text) {
  // An open dialog silences the page behind it, so it has an announcer of its own.
  const announcer =
    document.querySelector("dialog[open] [role=log]") ?? document.getElementById("announcer");
  announcer.append(element("p", { textContent: text }));
  if (announcer.children.length > MOST_ANNOUNCED) announcer.firstElementChild.remove();
}

// What was announced can be read again, and some of it may have been hidden since.
export function forgetAnnounced() {
  for (const announcer of document.querySelectorAll("#announcer, dialog > [role=log]"))
    announcer.textContent = "";
}

[...toasts.children].forEach(showToast);
