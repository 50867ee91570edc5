// A table on either server: `listen` opens a socket that calls back on each act, and `tap` acts.
const WebSocket = require("ws");
const { request } = require("./http");

const sockets = (url) => url.replace("http", "ws");

/** Ours is tapped as a phone does it: a form with a session, a CSRF token and a fresh key. */
async function ours(url, { cookie, csrf, live, action, trait }) {
  return {
    listen: (heard) =>
      new Promise((resolve, reject) => {
        const socket = new WebSocket(sockets(url) + live, { headers: { cookie }, origin: url });
        socket.on("error", reject).on("message", (data) => {
          if (data.includes('"events":[]')) resolve(socket);
          else heard();
        });
      }),
    tap: () =>
      request(url + action, {
        method: "POST",
        body: `trait=${trait}`,
        headers: {
          cookie,
          "content-type": "application/x-www-form-urlencoded",
          "x-csrftoken": csrf,
          "hx-request": "true",
          "idempotency-key": String(Math.random()),
        },
      }),
  };
}

/** The peer is spoken to in socket.io's own frames, so that neither pays for a client library. */
async function peer(url, { index }) {
  const post = async (path, body) => {
    const options = { method: "POST", headers: { "content-type": "application/json" } };
    return JSON.parse(
      await request(`${url}/games/sheet/${path}`, { ...options, body: JSON.stringify(body) }),
    );
  };
  const { matchID } = await post("create", { numPlayers: 1 });
  const { playerCredentials } = await post(`${matchID}/join`, {
    playerID: "0",
    playerName: "Olive",
  });
  const frame = (...parts) => `42/sheet,${JSON.stringify(parts)}`;
  const listen = (heard, player = null, credentials = null) =>
    new Promise((resolve, reject) => {
      const socket = new WebSocket(`${sockets(url)}/socket.io/?EIO=4&transport=websocket`);
      socket.on("error", reject).on("message", (data) => {
        const start = data.toString("latin1", 0, 20);
        if (start.startsWith('42/sheet,["update"')) heard();
        else if (start.startsWith('42/sheet,["sync"')) resolve(socket);
        else if (start.startsWith("40"))
          socket.send(frame("sync", matchID, player, credentials, 1));
        else if (start.startsWith("0")) socket.send("40/sheet,");
        else if (start === "2") socket.send("3");
      });
    });
  let state = 0;
  let answered;
  const player = await listen(() => answered(), "0", playerCredentials);
  const payload = { type: "check", args: [index], playerID: "0", credentials: playerCredentials };
  return {
    listen,
    tap: () =>
      new Promise((resolve) => {
        answered = resolve;
        player.send(frame("update", { type: "MAKE_MOVE", payload }, state++, matchID, "0"));
      }),
  };
}

module.exports = { ours, peer };
