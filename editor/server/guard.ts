import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { TOKEN_HEADER } from "./protocol.js";
import { Refusal } from "./refusal.js";

const NO_TOKEN =
  "Open the whole address that `reflectory editor` printed. Each start has a new one.";

function matches(given: unknown, secret: string): boolean {
  const [a, b] = [Buffer.from(typeof given === "string" ? given : ""), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Decides who is answered. The page and the API need the token. Modules, pictures and the WebSocket
 * cannot send one, so the page brings them a cookie. That is another secret, good for reading only,
 * since a browser sends cookies to every port of a host.
 */
export class Guard {
  readonly token = randomBytes(24).toString("hex");
  /** The cookie as a browser sends it: `name=secret`. */
  readonly cookie: string;

  constructor(private readonly port: number) {
    this.cookie = `reflectory-${port}=${randomBytes(24).toString("hex")}`;
  }

  /** @throws {Refusal} */
  admit(request: IncomingMessage, url: URL, need: "token" | "cookie"): void {
    const { host, origin, cookie = "", "sec-fetch-site": site = "none" } = request.headers;
    const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${this.port}`));
    if (!hosts.some((each) => each.host === host)) throw new Refusal(403, "Unknown host.");
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new Refusal(403, "Requests from other pages are refused.");
    }
    if (matches(request.headers[TOKEN_HEADER] ?? url.searchParams.get("token"), this.token)) return;
    const hasCookie = cookie.split(/;\s*/).some((pair) => matches(pair, this.cookie));
    // A script tag sends no origin, and a page on another port counts as the same site.
    const isOurs = site === "same-origin" || site === "none";
    if (need === "token" || !hasCookie || !isOurs) throw new Refusal(403, NO_TOKEN);
  }
}
