// Fetches this page again and morphs it in: one fetch at a time, and none while an act is out.
import { morph } from "./morph.js";
import { localiseTimes } from "./times.js";
import { showToast } from "./toasts.js";

const PATIENCE = 15000;
const page = document.getElementById("page");
const actsOut = new Set();
let queue = Promise.resolve();
let leaving = false;
let ownActUnseen = false;

export const seq = () => Number(page.dataset.seq);

export function holdRefreshUntil(answered) {
  actsOut.add(answered);
  answered.then(() => actsOut.delete(answered));
}

// The reader's own act changes even a still page. The next fetch shows it, whoever asks for that.
export const noteOwnAct = () => (ownActUnseen = true);

export function leave(url) {
  leaving = true;
  if (url) location.assign(url);
}

// Resolves to whether the page is now current. `upTo` skips the fetch if it has got that far.
export function refresh({ upTo = Infinity } = {}) {
  queue = queue
    .then(async () => {
      await Promise.all(actsOut);
      const own = ownActUnseen;
      if (leaving || (!own && seq() >= upTo)) return true;
      ownActUnseen = false;
      const current = await fetchAndShow(own || page.dataset.updates !== "still");
      ownActUnseen ||= own && !current;
      return current;
    })
    .catch((error) => {
      console.error(error);
      return false;
    });
  return queue;
}

async function fetchAndShow(whole) {
  const { response, text } = await fetchPage();
  await Promise.all(actsOut);
  if (!response) return false;
  if (leaving) return true;
  const gone = response.redirected || [403, 404, 410].includes(response.status);
  if (gone && whole) follow(response);
  else if (response.ok && !gone) show(new DOMParser().parseFromString(text, "text/html"), whole);
  return response.status < 500 && response.status !== 429;
}

async function fetchPage() {
  try {
    const response = await fetch(location.href, {
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE),
    });
    return { response, text: await response.text() };
  } catch {
    return {};
  }
}

function follow(response) {
  leave();
  if (response.redirected) location.replace(response.url);
  else location.reload();
}

function show(fresh, whole) {
  localiseTimes(fresh);
  page.dataset.seq = fresh.getElementById("page").dataset.seq;
  for (const id of whole ? ["notices", "page"] : ["notices"]) {
    morph(document.getElementById(id), fresh.getElementById(id));
  }
  if (whole) document.title = fresh.title;
  fresh.querySelectorAll("#toasts .toast").forEach(showToast);
  document.dispatchEvent(new Event("page:morphed"));
}

addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (persisted) refresh();
});
