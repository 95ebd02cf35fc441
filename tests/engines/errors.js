// WebKit's driver reports no script errors. So this proxy puts a script first in each page, which does.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/** Runs in the page. */
function reportErrors() {
  const report = (error) => {
    const post = new XMLHttpRequest();
    // Synchronous, so that reports arrive in order.
    post.open("POST", "/errors", false);
    post.send(error);
  };
  addEventListener("error", (event) => report(event.message ?? `cannot load ${event.target.outerHTML}`), true);
  addEventListener("unhandledrejection", (event) => report(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => report(`${event.violatedDirective}: ${event.blockedURI}`));
  // Firefox tells the page nothing of an error in the driver's own scripts.
  addEventListener("throw", () => {
    throw new Error("on purpose");
  });
}

/** The server at `port` under a new `url`, and the `errors` of the pages opened there. */
export async function watchForErrors(port) {
  const [host, errors] = ["127.0.0.1", []];
  const proxy = createServer(async (asked, answer) => {
    const { url: path, method, headers } = asked;
    if (path === "/errors.js") return answer.setHeader("content-type", "text/javascript").end(`(${reportErrors})()`);
    if (path === "/errors") {
      errors.push(await text(asked));
      return answer.end();
    }
    if (headers.accept?.includes("text/html")) delete headers["accept-encoding"];
    const onward = request({ host, port, path, method, headers }, async (given) => {
      const isPage = given.headers["content-type"]?.startsWith("text/html");
      if (isPage) delete given.headers["content-length"];
      answer.writeHead(given.statusCode, given.headers);
      if (isPage) answer.end((await text(given)).replace("<head>", '<head><script src="/errors.js"></script>'));
      else given.pipe(answer);
    });
    asked.pipe(onward).on("error", () => answer.destroy());
  });
  proxy.on("upgrade", ({ url, headers }, client) => {
    const server = connect(port, host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(client, server, client, () => {});
  });
  await once(proxy.listen(0, host).unref(), "listening");
  return { url: `http://${host}:${proxy.address().port}`, errors };
}
