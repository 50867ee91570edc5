// Where unsent text waits: in this browser, for one person, for a month.
const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
const { user, arrived } = document.body.dataset;
// Two servers may share an origin, each under its own path.
const SITE = `unsent ${arrived} `;
const MINE = `${SITE}${user} `;

// Storage may be full or forbidden. The form still works, and only keeps nothing.
function safely(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

const names = (prefix) => safely(Object.keys, []).filter((name) => name.startsWith(prefix));

export const keys = () => names(MINE).map((name) => name.slice(MINE.length));
export const get = (key) => safely((storage) => JSON.parse(storage.getItem(MINE + key)));
export const remove = (key) => safely((storage) => storage.removeItem(MINE + key));

export function put(key, value) {
  const stored = JSON.stringify({ ...value, at: Date.now() });
  if (user) safely((storage) => storage.setItem(MINE + key, stored));
}

// A session that merely ran out keeps its text, until somebody else signs in here.
const signedOut = document.querySelector("#toasts .signed-out");
for (const name of names(SITE)) {
  if (signedOut || (user && !name.startsWith(MINE))) localStorage.removeItem(name);
}
for (const key of keys()) if (!(get(key)?.at > Date.now() - KEPT_FOR)) remove(key);
