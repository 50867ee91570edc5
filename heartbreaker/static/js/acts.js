// Sends an act (a form that htmx posts without swapping) exactly once, and shows how it went.
import { holdRefreshUntil, leave, noteOwnAct, refresh } from "./refresh.js";
import { clearRefusals, isFinal, readRefusal, showRefusal } from "./refusals.js";
import { clashed } from "./typing.js";

const PATIENCE = 15000;
const DOUBLE_TAP = 300;
const ACT = "form[hx-post][hx-swap=none]";
const busy = new WeakSet();
const unanswered = new Map();
let lastTap = {};

// crypto.randomUUID is missing over plain HTTP, which is how a LAN is served.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const describe = ([name, value]) => [
  name,
  value instanceof File ? [value.name, value.size] : value,
];

function on(name, handle) {
  document.addEventListener(
    name,
    (event) => event.detail.elt.matches(ACT) && handle(event, event.detail),
  );
}

// The answer may come back between the two halves of a double tap, so being busy is not enough.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (button?.type !== "submit" || !button.form?.matches(ACT) || !event.detail) return;
    const again = button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP;
    const byFinger = matchMedia("(pointer: coarse)").matches;
    if (event.detail === 2 || (again && byFinger)) event.preventDefault();
    else lastTap = { button, at: event.timeStamp };
  },
  true,
);

on("htmx:confirm", (event, { elt }) => busy.has(elt) && event.preventDefault());

on("htmx:configRequest", (_, request) => {
  const fields = [...request.formData].filter(([name]) => name !== "csrfmiddlewaretoken");
  const uploads = fields.some(([, value]) => value instanceof File);
  request.act = JSON.stringify([request.path, fields.map(describe).sort()]);
  if (!unanswered.has(request.act)) unanswered.set(request.act, newKey());
  request.headers["Idempotency-Key"] = unanswered.get(request.act);
  request.timeout = uploads ? 0 : PATIENCE;
});

on("htmx:beforeSend", async (_, { elt: form, xhr, requestConfig }) => {
  const button = requestConfig.triggeringEvent?.submitter;
  const sendAgain = resender(form, requestConfig);
  const answered = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  clearRefusals();
  setBusy(form, button, true);
  holdRefreshUntil(answered.then(() => settle(form, xhr)));
  await answered;
  if (isFinal(xhr.status)) unanswered.delete(requestConfig.act);
  if (succeeded(xhr)) await refresh({ upTo: 0 });
  else showRefusal(readRefusal(xhr, sendAgain), form, button);
  if (xhr.status === 409) await startFromWhatIsSaved(form);
  setBusy(form, button, false);
});

// A clash has been shown, so sending again means it. Any other failure keeps the old version.
async function startFromWhatIsSaved(form) {
  clashed.add(form);
  await refresh();
  clashed.delete(form);
}

const succeeded = ({ status }) => status >= 200 && status < 300;

function setBusy(form, button, isBusy) {
  if (isBusy) busy.add(form);
  else busy.delete(form);
  button?.classList.toggle("tapped", isBusy);
}

function settle(form, xhr) {
  if (!succeeded(xhr)) return;
  noteOwnAct(xhr);
  if (xhr.getResponseHeader("HX-Redirect"))
    return followRedirect(xhr.getResponseHeader("HX-Redirect"), form);
  // A plain redirect, such as the one to the sign-in page, was followed out of sight.
  if (
    xhr.status !== 204 &&
    xhr.responseURL !== new URL(form.getAttribute("hx-post"), location).href
  ) {
    return leave(xhr.responseURL);
  }
  putAway(form);
}

// htmx goes there itself, but a move to an anchor on this very page loads nothing.
function followRedirect(url, form) {
  const there = new URL(url, location);
  if (there.hash && there.href.split("#")[0] === location.href.split("#")[0]) putAway(form);
  else leave();
}

function putAway(form) {
  // A choice that saves itself must not jump back while the page is fetched again.
  if (form.matches("[data-submit-on-change]")) {
    for (const input of form.querySelectorAll("input")) input.defaultChecked = input.checked;
  }
  HTMLFormElement.prototype.reset.call(form);
  const holder = form.closest("dialog, details");
  if (!holder || form.closest("[data-stay-open]")) return;
  if (holder.matches("dialog")) return holder.close();
  holder.open = false;
  holder.querySelector("summary").focus({ preventScroll: true });
}

// The button's value is noted now, since an update may disable or reuse it before the retry.
function resender(form, { path, triggeringEvent: event }) {
  const { name, value } = event?.submitter ?? {};
  const values = name ? { [name]: value } : {};
  // A second failure is shown like the first, so the promise has nothing to add.
  return () => htmx.ajax("post", path, { source: form, event, values }).catch(() => {});
}
