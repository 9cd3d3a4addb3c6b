// Stands in for Hugging Face on loopback: it serves the real model, and fails on request.

import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { onTestFinished } from "vitest";
import type { Laptop } from "./laptop.ts";
import { fetchedModel, MODEL } from "./model.ts";

type Fault = "refuse" | "busy" | "busy for a day" | "cut" | "stall" | "garble" | "ignore range";

export const BYTES_BEFORE_CUT = 3_000_000;

/** Listens on loopback until the test ends. Returns the address. */
export async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export class Hub {
  /** What befalls the next requests, in order. */
  faults: (Fault | undefined)[] = [];
  /** Each request's file and first byte. */
  readonly requests: [string, number][] = [];

  private constructor(private readonly folder: string) {}

  static async for(laptop: Laptop) {
    const hub = new Hub(await fetchedModel());
    const pinned = new RegExp(`^/${MODEL}/resolve/[0-9a-f]{40}/`);
    const server = createServer(({ url = "", headers }, response) => {
      const from = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
      // Like the real one, it sends each download on to another address.
      if (pinned.test(url)) response.writeHead(302, { location: `/store/${basename(url)}` }).end();
      else if (url.startsWith("/store/")) hub.send(basename(url), from, response);
      else response.writeHead(404).end();
    });
    laptop.env.HF_ENDPOINT = await listen(server);
    laptop.env.VOUCHSAFE_MODELS = join(laptop.folder, "models");
    return hub;
  }

  private send(name: string, from: number, response: ServerResponse) {
    this.requests.push([name, from]);
    const fault = this.faults.shift();
    if (fault === "refuse") return void response.writeHead(503).end();
    if (fault === "busy") return void response.writeHead(429, { "retry-after": "0" }).end();
    if (fault === "busy for a day")
      return void response.writeHead(429, { ratelimit: '"resolvers";r=0;t=86400' }).end();
    const [path, start] = [join(this.folder, name), fault === "ignore range" ? 0 : from];
    const length = statSync(path).size - start;
    response.writeHead(start > 0 ? 206 : 200, { "content-length": length });
    if (fault === "garble") return void response.end(Buffer.alloc(length));
    if (fault !== "cut" && fault !== "stall") return void createReadStream(path, { start }).pipe(response);

    const beginning = createReadStream(path, { start, end: start + BYTES_BEFORE_CUT - 1 });
    beginning.on("data", (chunk) => response.write(chunk));
    beginning.on("end", () => {
      if (fault === "cut") response.socket?.end();
    });
  }
}
