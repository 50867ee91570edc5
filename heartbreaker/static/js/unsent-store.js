// Where unsent text waits: in this browser, for one person, for a month.
const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
const { user, member, arrived } = document.body.dataset;
// Two servers may share an origin, each under its own path.
const SITE = `unsent ${arrived} `;
const MINE = `${SITE}${user} `;
const SIGNED_OUT = `signed out ${arrived}`;
const SIGNED_IN = `signed in ${arrived}`;
const AS_PLAYER = `as player ${arrived}`;
const opened = Date.now();

// Storage may be full or forbidden. The form still works, and only keeps nothing.
function safely(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

const names = (prefix) => safely(Object.keys, []).filter((name) => name.startsWith(prefix));

export const here = () => location.pathname + location.search;

// Others may be watching such a screen, so nothing is offered on it. It also lacks forms that are
// still there.
export const isShared = (page) =>
  page.querySelector("#viewing-as, [data-maybe-shared], [data-screen=tv]");

export const keys = () =>
  isShared(document) ? [] : names(MINE).map((name) => name.slice(MINE.length));
export const get = (key) => safely((storage) => JSON.parse(storage.getItem(MINE + key)));
export const remove = (key) => safely((storage) => storage.removeItem(MINE + key));

// Another tab may have signed out since this page was drawn, and perhaps in again.
const hasLeft = (storage) =>
  Number(storage.getItem(SIGNED_OUT)) > opened && storage.getItem(SIGNED_IN) !== user;

export function put(key, value) {
  const stored = JSON.stringify({ at: Date.now(), member, ...value });
  if (user && !safely(hasLeft)) safely((storage) => storage.setItem(MINE + key, stored));
}

const padded = (words) => `\n\n${words}\n\n`;

// Those of a form's key and its strays that hold one field's words.
export const holding = (key, value) =>
  keys()
    .filter((one) => one === key || one.startsWith(`${key} `))
    .filter((one) => padded(get(one).words).includes(padded(value)));

export function without(kept, value) {
  const words = padded(kept.words).replace(padded(value), "\n\n").slice(2, -2);
  return { ...kept, words, values: kept.values?.filter(([, other]) => other !== value) };
}

// The words of the form's other fields stay, and so does every other draft.
export function removeWords(key, value) {
  for (const one of holding(key, value)) {
    const kept = without(get(one), value);
    if (kept.words.trim()) put(one, kept);
    else remove(one);
  }
}

// Outlasts a reload, and so a phone's putting the tab to sleep.
export const tab = safely(() => {
  if (!sessionStorage.getItem("tab")) sessionStorage.setItem("tab", Math.random());
  return sessionStorage.getItem("tab");
});

// Whom this tab is whispering to, by their ids. A page drawn as a player's has no `member`.
const HEARERS = `hearers ${user} ${document.getElementById("page").dataset.live}`;
export const getHearers = () => safely(() => JSON.parse(sessionStorage.getItem(HEARERS)));
export const putHearers = (ids) =>
  safely(() => sessionStorage.setItem(HEARERS, JSON.stringify(ids)));

// That this tab left a page on which a tap was waiting: for its turn, or with a key, its answer.
const LEFT_WAITING = `left waiting ${arrived}`;
export const putLeftWaiting = (left) =>
  safely(() => sessionStorage.setItem(LEFT_WAITING, JSON.stringify(left)));
export const takeLeftWaiting = () =>
  safely(() => {
    const left = sessionStorage.getItem(LEFT_WAITING);
    sessionStorage.removeItem(LEFT_WAITING);
    return JSON.parse(left);
  });

export function onKeptElsewhere(hear) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(MINE)) hear(key.slice(MINE.length), JSON.parse(newValue));
  });
}

export function onSavedElsewhere(hear) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const was = key?.startsWith(MINE) && !newValue && JSON.parse(oldValue);
    if (was?.sentAs) hear(key.slice(MINE.length), was);
  });
}

// By its last mark, once `put` refuses what the listener lets go of.
export function onSignedOutElsewhere(hear) {
  addEventListener("storage", ({ key, newValue }) => {
    if (user && key === SIGNED_IN && newValue === "") hear();
  });
  // A page that waited for Back has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && user && safely(hasLeft) && hear());
}

// For a page that has no socket to tell it.
export function onViewedAsPlayer(hear) {
  const look = () => safely((storage) => storage.getItem(AS_PLAYER)) > opened && hear();
  addEventListener("storage", ({ key }) => key === AS_PLAYER && look());
  addEventListener("pageshow", look);
}
if (document.getElementById("viewing-as")) safely((storage) => storage.setItem(AS_PLAYER, opened));

// A guest who is let back in has a new account, and their old place at the table.
function adopt(name) {
  const kept = JSON.parse(localStorage.getItem(name));
  if (member && kept.member === member) put(name.slice(SITE.length).replace(/^\d+ /, ""), kept);
}

// A session that merely ran out keeps its text, until somebody else signs in here.
const signedOut = document.querySelector("#toasts .signed-out");
if (signedOut) safely((storage) => storage.setItem(SIGNED_OUT, opened));
if (signedOut || user) safely((storage) => storage.setItem(SIGNED_IN, signedOut ? "" : user));
for (const name of names(SITE)) {
  const anothers = user && !name.startsWith(MINE);
  if (anothers) adopt(name);
  if (signedOut || anothers) localStorage.removeItem(name);
}
for (const key of keys()) if (!(get(key)?.at > Date.now() - KEPT_FOR)) remove(key);
