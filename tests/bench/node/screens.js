// A full table's eight screens, which do what the pages' script does: show the regions that they
// are pushed, or else fetch the page again, one fetch at a time.
const WebSocket = require("ws");
const { request } = require("./http");

class Screen {
  shown = 0;
  bytes = 0;
  queue = Promise.resolve();
  waiting = [];

  constructor(url, given) {
    Object.assign(this, given, { url, headers: given.cookie ? { cookie: given.cookie } : {} });
  }

  listen() {
    const address = `${this.url.replace("http", "ws")}${this.live}?screen=${this.screen}`;
    return new Promise((resolve, reject) => {
      this.socket = new WebSocket(address, { headers: this.headers, origin: this.url });
      this.socket.on("error", reject).on("message", (data) => {
        const message = JSON.parse(data);
        if (!message.events.length) return resolve((this.shown ||= message.seq));
        this.bytes += data.length;
        this.queue = this.queue.then(() => this.show(message));
      });
    });
  }

  async show({ seq, regions }) {
    if (seq <= this.shown) return;
    this.shown = regions ? seq : await this.fetch();
    for (const { upTo, resolve } of this.waiting) if (upTo <= this.shown) resolve();
    this.waiting = this.waiting.filter(({ upTo }) => upTo > this.shown);
  }

  async fetch() {
    const page = await request(this.url + this.page, { headers: this.headers });
    this.bytes += page.length;
    return Number(/data-seq="(\d+)"/.exec(page)[1]);
  }

  reaches(upTo) {
    return new Promise((resolve) => this.waiting.push({ upTo, resolve }));
  }
}

/** `draw` resolves to the milliseconds until all eight show it. The players take turns. */
async function fullTable(url, { csrf, action, screens: given, drawn = 0 }) {
  const screens = given.map((each) => new Screen(url, each));
  await Promise.all(screens.map((screen) => screen.listen()));
  const players = screens.filter(({ character }) => character);
  let seq = Math.max(...screens.map(({ shown }) => shown));
  let turn = drawn;
  return {
    screens,
    async draw() {
      const { character, boxes, headers } = players[turn % players.length];
      const trait = boxes[Math.floor(turn++ / players.length)];
      const started = performance.now();
      seq++;
      await Promise.all([
        ...screens.map((screen) => screen.reaches(seq)),
        request(url + action, {
          method: "POST",
          body: `character=${character}&trait=${trait}`,
          headers: {
            ...headers,
            "content-type": "application/x-www-form-urlencoded",
            "x-csrftoken": csrf,
            "hx-request": "true",
            "idempotency-key": String(Math.random()),
          },
        }),
      ]);
      return performance.now() - started;
    },
  };
}

module.exports = { fullTable };
