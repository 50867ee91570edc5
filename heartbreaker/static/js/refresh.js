// Brings this page up to date, by the regions that were pushed or by fetching it whole:
// one update at a time, and none while an act is out or a finger is down.
import { morph, place } from "./morph.js";
import { released } from "./pressing.js";
import { localiseTimes } from "./times.js";
import { showToast } from "./toasts.js";

const PATIENCE = 15000;
const PUSH_PATIENCE = 1000;
const ASK_AGAIN_AFTER = 2000;
const page = document.getElementById("page");
const actsOut = new Set();
let queue = Promise.resolve();
let leaving = false;
let fetchOwed = false; // One that was lost may have been for a hiding, of which `seq` says nothing.
let ownActUnseen = false;
let ownActInPage = false;
let ownActPushed = 0;
let retry;
// An answer that was asked for at a lower count may hold what has been hidden since.
export let hidings = 0;
document.addEventListener("page:stale", () => hidings++);

export const seq = () => Number(page.dataset.seq);
export const wayOut = () => document.getElementById("close-page")?.href;
export const isLeaving = () => leaving;

export function holdRefreshUntil(answered) {
  actsOut.add(answered);
  answered.then(() => actsOut.delete(answered));
}

// The reader's own act changes even a still page. The next fetch shows it, whoever asks for that,
// unless this screen is about to be pushed the act's regions.
export function noteOwnAct(xhr, form) {
  // Answering a notice must not redraw a form that is being filled in. The notice may have gone.
  ownActInPage ||= !form?.closest(".notice");
  const reached = Number(xhr?.getResponseHeader("Heartbreaker-Seq"));
  const listening = document.documentElement.dataset.connection === "live";
  if (reached && listening && page.dataset.screen !== "other") ownActPushed = reached;
  else ownActUnseen = true;
}

export function leave(url) {
  leaving = true;
  if (url) location.assign(url);
}

// Resolves to whether the page is now current. `upTo` skips the fetch if it has got that far.
export async function refresh({ upTo = Infinity } = {}) {
  const awaited = ownActPushed;
  if (upTo < awaited) await reached(awaited);
  return inTurn(() => catchUp(Math.max(upTo, awaited)));
}

// Regions are enough only for a page that had seen everything before them.
export function patch({ seq: upTo, since, regions }) {
  return inTurn(async () => {
    if (seq() >= upTo || seq() < since || ownActUnseen || fetchOwed) return catchUp(upTo);
    page.dataset.seq = upTo;
    for (const html of regions) {
      const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
      localiseTimes(content);
      if (content.firstElementChild) place(content.firstElementChild);
    }
    document.dispatchEvent(new Event("page:morphed"));
    return true;
  });
}

export async function fetchText(url, headers) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await fetch(url, { cache: "no-store", headers, signal: patience.signal });
    return { response, text: await response.text() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
  }
}

export async function undisturbed() {
  await Promise.all(actsOut);
  await released();
}

function inTurn(update) {
  queue = queue
    .then(undisturbed)
    .then(update)
    .catch((error) => {
      console.error(error);
      return false;
    });
  return queue;
}

function reached(upTo) {
  return new Promise((resolve) => {
    const done = () => {
      document.removeEventListener("page:morphed", look);
      resolve();
    };
    const look = () => seq() >= upTo && done();
    document.addEventListener("page:morphed", look);
    setTimeout(done, PUSH_PATIENCE);
    look();
  });
}

async function catchUp(upTo) {
  const own = ownActUnseen;
  if (leaving || (!own && !fetchOwed && seq() >= upTo)) return true;
  ownActUnseen = false;
  const current = await fetchAndShow((own && ownActInPage) || page.dataset.updates !== "still");
  fetchOwed = !current;
  ownActUnseen ||= own && !current;
  ownActInPage &&= ownActUnseen;
  // The page may have no socket to prompt it, and until then the act looks as if it was not done.
  clearTimeout(retry);
  if (ownActUnseen && !current) retry = setTimeout(refresh, ASK_AGAIN_AFTER, { upTo: 0 });
  return current;
}

async function fetchAndShow(whole) {
  const { response, text } = await fetchText(location.href);
  await undisturbed();
  if (!response) return false;
  if (leaving) return true;
  const gone = response.redirected || [403, 404, 410].includes(response.status);
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of response.ok || gone ? document.querySelectorAll("[data-revocable]") : [])
    if (!fresh.getElementById(part.id)) part.remove();
  if ((gone && whole) || turnsToPlayers(fresh)) loadAgain(response.redirected && response.url);
  else if (response.ok && !gone) show(fresh, whole);
  const answered = response.status < 500 && response.status !== 429;
  if (answered && !leaving) document.documentElement.classList.remove("behind");
  return answered;
}

// A dialog that is shown as a page closes once its subject has gone.
function loadAgain(redirect) {
  const elsewhere = redirect || wayOut();
  leave();
  page.dataset.unasked = ""; // For the next page, through `early.js`.
  if (elsewhere) location.replace(elsewhere);
  else location.reload();
}

// What the GM was typing must not stay in sight of the players. It waits as unsent text.
const turnsToPlayers = (fresh) =>
  fresh.getElementById("viewing-as") && !document.getElementById("viewing-as");

function show(fresh, whole) {
  localiseTimes(fresh);
  const { seq, role, token } = fresh.getElementById("page").dataset;
  Object.assign(page.dataset, { seq, role, token });
  for (const id of whole ? ["notices", "page"] : ["notices"]) {
    morph(document.getElementById(id), fresh.getElementById(id));
  }
  if (whole) document.title = fresh.title;
  fresh.querySelectorAll("#toasts .toast").forEach(showToast);
  document.dispatchEvent(new Event("page:morphed"));
}

// A pushed form is drawn for a whole audience, so it carries nobody's token.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (page.dataset.token) detail.headers["X-CSRFToken"] = page.dataset.token;
});

// Safari keeps a page for Back though told not to, and it may hold what is hidden by then.
// Only one with a socket tries again until it has caught up.
addEventListener("pagehide", ({ persisted }) => {
  if (persisted && page.dataset.live) document.documentElement.classList.add("behind");
});

// A page that its own act led away from still holds that form, and the version it began from.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && leaving) location.reload();
  else if (persisted) refresh();
});
