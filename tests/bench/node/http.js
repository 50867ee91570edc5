const http = require("node:http");

const agent = new http.Agent({ keepAlive: true });

/** The body of a reply. Anything but success ends the run: a refusal is not a result. */
function request(url, { method = "GET", headers = {}, body } = {}) {
  return new Promise((resolve, reject) => {
    const sent = http.request(url, { method, headers, agent }, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => {
        if (reply.statusCode < 300) resolve(Buffer.concat(chunks));
        else reject(new Error(`${url} answered ${reply.statusCode}`));
      });
    });
    sent.on("error", reject).end(body);
  });
}

module.exports = { request };
