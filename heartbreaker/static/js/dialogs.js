// A `data-dialog` link opens its page as a dialog, which follows the game while it is open.
import { onTheirWay } from "./attempts.js";
import { sayTooLate } from "./late-taps.js";
import { morph } from "./morph.js";
import { released } from "./pressing.js";
import { fetchText, hidings, leave, undisturbed, wayOut } from "./refresh.js";
import { localiseTimes } from "./times.js";
import { offerBack, say } from "./toasts.js";
import { busy } from "./turns.js";
import { isWritingOutside, rescue, touchedFields } from "./typing.js";

const ASK_AGAIN_AFTER = 3000;
let open = null;
let asked = 0;
let updates = 0;
let retry;

export const dialogAddress = (node) => (open?.dialog.contains(node) ? open.url : null);
export const dialogCaughtUp = (node) => open?.dialog.contains(node) && open.following;

// One that was opened before the scripts came, or in a new tab, is a page.
// That stays for any act that is waiting or may yet be refused, and takes no tap once it is going.
export function close(dialog) {
  if (dialog) return dialog.close();
  if (onTheirWay().length || [...busy.values()].some(({ next }) => next.size)) return;
  document.getElementById("dialog-page").hidden = true;
  leave();
  location.replace(wayOut()); // Back would find it gone.
}

// A tap that waits may outlast its dialog, and htmx sends only what is in the page.
export function whileInPage(node, send) {
  const closed = !node.isConnected && node.closest("[data-loaded]");
  if (closed) document.body.prepend(closed);
  send();
  if (closed) closed.remove();
}

async function load(url) {
  const { response, text } = await fetchText(url, { "HX-Request": "true" });
  if (!response || response.status >= 500 || response.status === 429) return undefined;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  localiseTimes(fresh);
  return response.ok ? fresh.querySelector("dialog[data-loaded]") : null;
}

// An update may turn the link into another while its dialog loads.
async function show(link, url = link.href) {
  const [turn, focused, updated] = [++asked, document.activeElement, updates];
  link.classList.add("tapped");
  let dialog, hidden;
  while (hidden !== hidings) {
    hidden = hidings;
    dialog = await load(url);
    await released();
  }
  link.classList.remove("tapped");
  if (turn !== asked || link.closest("dialog:not([open])")) return;
  if (document.activeElement !== focused && isWritingOutside(link))
    return offerBack("What you tapped is ready.", "Open it", () => show(link, url));
  if (dialog === null && updated !== updates) return sayTooLate();
  // Safari also fails it when another link is tapped, whose page must then be left to come.
  if (dialog === undefined) return say("That did not open. Tap it again.", "info");
  // The plain page says what went wrong.
  if (!dialog) return location.assign(url);
  const opener = open?.opener ?? link;
  open?.dialog.close();
  open?.dialog.remove();
  open = { dialog, url, opener };
  document.body.append(dialog);
  htmx.process(dialog);
  dialog.addEventListener("close", () => dialog.open || putAway(dialog, opener));
  dialog.showModal();
  if (updated !== updates) follow();
}

function putAway(dialog, opener) {
  if (open?.dialog === dialog) open = null;
  dialog.remove();
  if (document.activeElement === document.body) opener.focus({ preventScroll: true });
}

function follow() {
  updates++;
  clearTimeout(retry);
  if (!open) return;
  open.behind = true;
  open.following ??= catchUp(open);
}

async function catchUp(watched) {
  while (watched.behind) {
    watched.behind = false;
    const fresh = await load(watched.url);
    await undisturbed();
    if (watched !== open) return;
    if (fresh) morph(watched.dialog, fresh);
    else if (fresh === null) return withdraw(watched.dialog);
    else if (!watched.behind) retry = setTimeout(follow, ASK_AGAIN_AFTER);
  }
  watched.following = null;
}

function withdraw(dialog) {
  dialog.close();
  dialog.remove();
  rescue(touchedFields(dialog));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(link);
});

document.addEventListener("page:morphed", follow);
