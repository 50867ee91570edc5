// The one client that loads both servers. Reads a job as JSON, and prints its result as JSON.
const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { request } = require("./http");
const { fullTable } = require("./screens");
const kinds = require("./tables");

const WARM_UP = 10;

async function listeners(table, count, heard) {
  const opened = [];
  while (opened.length < count) {
    const batch = Math.min(20, count - opened.length);
    opened.push(...(await Promise.all(Array.from({ length: batch }, () => table.listen(heard)))));
  }
  return opened;
}

/** The milliseconds that a process's threads have run for. Only Linux tells of another's. */
function cpuOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

async function repeat(times, act) {
  const results = [];
  while (results.length < times) results.push(await act());
  return results;
}

const jobs = {
  /** What one draw costs the server and sends to the screens, and what a whole fetch costs. */
  async costs([table], { pid, draws }) {
    const sent = () => table.screens.reduce((sum, { bytes }) => sum + bytes, 0);
    const fetchAll = () => Promise.all(table.screens.map((screen) => screen.fetch()));
    await fetchAll();
    await repeat(3, table.draw);
    const [cpu, bytes] = [cpuOf(pid), sent()];
    await repeat(draws, table.draw);
    const drawn = { cpu: (cpuOf(pid) - cpu) / draws, kB: (sent() - bytes) / draws / 1000 };
    const before = cpuOf(pid);
    await repeat(2, fetchAll);
    return { ...drawn, whole: (cpuOf(pid) - before) / 2 };
  },

  /** Milliseconds from each draw until the last of the eight screens has its update. */
  async draws([table], { draws }) {
    await repeat(WARM_UP, table.draw);
    return repeat(draws, () => sleep(10).then(table.draw));
  },

  /** The same, with each table drawing once in `every` ms, at a random moment, come what may. */
  async paced(tables, { every, draws }) {
    const turns = Array.from({ length: draws }, (_, turn) => turn);
    const play = (table, offset) =>
      turns.map((turn) => sleep((turn + offset) * every).then(table.draw));
    return Promise.all(tables.flatMap((table) => play(table, Math.random())));
  },

  /** Milliseconds from each tap until the last listener has it. */
  async latency(tables, { count, taps }) {
    const times = [];
    for (const table of tables) {
      let waiting, reached;
      const arrived = () => --waiting || reached(performance.now());
      const opened = await listeners(table, count, arrived);
      for (let tap = 0; tap < WARM_UP + taps; tap++) {
        waiting = count;
        const all = new Promise((resolve) => (reached = resolve));
        const started = performance.now();
        const [ended] = await Promise.all([all, table.tap()]);
        if (tap >= WARM_UP) times.push(ended - started);
        await sleep(10);
      }
      opened.forEach((socket) => socket.terminate());
    }
    return times;
  },

  /** Acts a second, with every table tapping as fast as it is answered. */
  async commands(tables, { taps }) {
    const run = (times) =>
      Promise.all(
        tables.map(async (table) => {
          for (let tap = 0; tap < times; tap++) await table.tap();
        }),
      );
    await Promise.all(tables.map((table) => listeners(table, 1, () => {})));
    await run(WARM_UP);
    const started = performance.now();
    await run(taps);
    return (1000 * taps * tables.length) / (performance.now() - started);
  },

  /** The server's resident kilobytes, once every table has its listeners and has acted. */
  async memory(tables, { count, pid }) {
    for (const table of tables) await listeners(table, count, () => {});
    for (const table of tables) await table.tap();
    await sleep(1000);
    return Number(require("node:child_process").execFileSync("ps", ["-o", "rss=", "-p", pid]));
  },

  /** Pages a second, with one connection for each of `pages`. */
  async pages(tables, { url, pages, seconds }) {
    const run = async (until) => {
      let served = 0;
      await Promise.all(
        pages.map(async ({ page, cookie }) => {
          for (; performance.now() < until; served++)
            await request(url + page, { headers: { cookie } });
        }),
      );
      return served;
    };
    await run(performance.now() + 300 * seconds);
    const started = performance.now();
    return (1000 * (await run(started + 1000 * seconds))) / (performance.now() - started);
  },
};

async function main(job) {
  const tables = [];
  for (const table of job.tables ?? []) tables.push(await kinds[job.kind](job.url, table));
  for (const table of job.full ?? []) tables.push(await fullTable(job.url, table));
  console.log(JSON.stringify(await jobs[job.name](tables, job)));
  process.exit(0);
}

main(JSON.parse(readFileSync(0)));
