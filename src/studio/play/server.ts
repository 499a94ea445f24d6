/** Serves one page on loopback, and talks only to that page. */
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import * as v from "valibot";
import { type WebSocket, WebSocketServer } from "ws";
import { InputError } from "../../game.ts";
import { type Report, type Request, requestSchema } from "./page/messages.ts";

const LOOPBACK = "127.0.0.1";
/** On any port, since one that is forwarded may have another number at the other end. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
/** A position, the largest thing that the page sends, has 1 MB at most. */
const MAX_REQUEST_BYTES = 2 * 2 ** 20;
const BAD_DATA = 1007;
const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cache-Control": "no-store",
};

const requestText = v.pipe(v.string(), v.parseJson(), requestSchema);

/** One tab that shows the page. */
export type Tab = WebSocket;

export interface PageEvents {
  /** What a tab is told first. */
  welcome(): readonly Report[];
  request(request: Request, tab: Tab): void;
}

export class PageServer {
  private readonly http = createServer();
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REQUEST_BYTES });
  /** Other programs and other sites can reach loopback too, but do not know this. */
  private readonly secretPath = `/${randomBytes(24).toString("base64url")}`;

  /** Resolves with the page's address. Port 0 stands for any that is free. */
  async listen(page: { readonly text: string }, port: number, events: PageEvents): Promise<string> {
    await once(this.http.listen(port, LOOPBACK), "listening").catch(({ code }) => {
      const cause = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
      throw new InputError(`Port ${port} ${cause}. Give --port another, or leave it out.`);
    });
    this.http.on("request", (request, response) => {
      if (this.knowsSecret(request)) response.writeHead(200, PAGE_HEADERS).end(page.text);
      else response.writeHead(403).end("Open the address that the play command printed.");
    });
    this.http.on("upgrade", (request, socket, head) => {
      if (this.knowsSecret(request) && request.headers.origin === `http://${request.headers.host}`) {
        this.sockets.handleUpgrade(request, socket, head, (tab) => attend(tab, events));
      } else {
        socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
      }
    });
    return `http://${LOOPBACK}:${(this.http.address() as AddressInfo).port}${this.secretPath}`;
  }

  tell(report: Report, except?: Tab): void {
    const text = JSON.stringify(report);
    for (const tab of this.sockets.clients) if (tab !== except) tab.send(text);
  }

  close(): void {
    for (const tab of this.sockets.clients) tab.terminate();
    this.http.close().closeAllConnections();
  }

  /** Another Host is a site whose name was pointed at loopback. */
  private knowsSecret({ url = "", headers }: IncomingMessage): boolean {
    const [given, secret] = [Buffer.from(url), Buffer.from(this.secretPath)];
    return (
      OWN_HOST.test(headers.host ?? "") && given.length === secret.length && timingSafeEqual(given, secret)
    );
  }
}

function attend(tab: Tab, events: PageEvents): void {
  // The library closes a socket that breaks the protocol.
  tab.on("error", () => {});
  tab.on("message", (data) => {
    const { success, output } = v.safeParse(requestText, String(data));
    if (success) events.request(output, tab);
    else tab.close(BAD_DATA);
  });
  for (const report of events.welcome()) tab.send(JSON.stringify(report));
}
