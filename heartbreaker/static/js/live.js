// Listens for other people's acts, and finds its own way back after sleep, outage or restart.
import { released } from "./pressing.js";
import { patch, refresh, seq } from "./refresh.js";
import { announce, element, forgetAnnounced, say } from "./toasts.js";

const REMOVED = 4403;
const SILENCE = 60000; // The server speaks at least every 25 seconds.
const HANDSHAKE = 8000;
const LONGEST_WAIT = 5000;
const PLAY = ["conflict.", "nature.", "message.", "clock.", "handout."];
const page = document.getElementById("page");
const path = page.dataset.live;

let socket, timer;
let failures = 0;
let heard = seq();

async function setOnline(online) {
  await released();
  document.documentElement.dataset.connection = online ? "live" : "offline";
  document.getElementById("offline").hidden = online;
}

function after(delay, next) {
  clearTimeout(timer);
  timer = setTimeout(next, delay);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  hangUp();
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  url.searchParams.set("after", heard);
  url.searchParams.set("screen", page.dataset.screen);
  socket = new WebSocket(url);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => (code === REMOVED ? shutOut() : retry());
  after(HANDSHAKE, retry);
}

async function receive(message) {
  const from = socket;
  after(SILENCE, retry);
  if (message.stale) forgetShown();
  const news = message.events.filter((event) => event.seq > heard && event.text);
  for (const { text } of news) announce(text);
  if (news.some(({ kind }) => kind === "conflict.opened")) callToTable();
  // The role has changed since the page was drawn, or a GM has turned to the players' view.
  const recast = message.role && message.role !== page.dataset.role;
  // A server restored from a backup is behind the page, which must then go back with it.
  const upTo = message.stale || recast || message.seq < heard ? Infinity : message.seq;
  heard = message.seq;
  const enough = message.regions && !recast && !message.events.some(needsFetching);
  const current = await (enough ? patch(message) : refresh({ upTo }));
  if (socket !== from) return;
  if (!current) return retry();
  failures = 0;
  setOnline(true);
}

function forgetShown() {
  forgetAnnounced();
  document.dispatchEvent(new Event("page:stale"));
}

// Away from the table, play concerns only a page that says so.
function needsFetching({ kind }) {
  const among = (subjects) => subjects.some((subject) => subject && kind.startsWith(subject));
  return (
    page.dataset.screen === "other" && (!among(PLAY) || among(page.dataset.follows.split(" ")))
  );
}

// Someone who is reading the journal would otherwise keep the whole table waiting.
function callToTable() {
  const tab = document.querySelector('.sections a[href$="/table/"]');
  if (!tab || tab.pathname === location.pathname) return;
  say(
    "A conflict has opened.",
    "info",
    element("a", { className: "button", href: tab.href, textContent: "To the table" }),
  );
}

function retry() {
  hangUp();
  if (failures > 0) setOnline(false);
  // A refused handshake looks like an outage. The page itself tells which it is.
  if (failures % 4 === 3) refresh();
  const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT);
  after(wait * (0.5 + Math.random() / 2), connect);
}

function shutOut() {
  forgetShown();
  failures = Math.max(failures, 4);
  refresh().then(retry);
}

if (path) {
  connect();
  addEventListener("online", connect);
  addEventListener("offline", () => {
    setOnline(false);
    retry();
  });
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  // A phone that slept may hold a socket that is dead and does not know it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
