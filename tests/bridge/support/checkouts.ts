// Real git checkouts on a scratch laptop, and a client that has them open.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Laptop } from "../../support/laptop.ts";

export function git(laptop: Laptop, cwd: string, ...args: string[]) {
  const author = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"];
  const env = { ...laptop.env, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...author, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function folder(laptop: Laptop, name: string) {
  const path = join(laptop.home, name);
  mkdirSync(path, { recursive: true });
  return path;
}

/** A repository whose first commit is unlike any other's. */
export function repository(laptop: Laptop, name: string, remote?: string) {
  const path = folder(laptop, name);
  git(laptop, path, "init");
  git(laptop, path, "commit", "--allow-empty", "-m", `Start ${path}`);
  if (remote) git(laptop, path, "remote", "add", "origin", remote);
  return path;
}

export function clientWithRoots(name: string, roots: () => string[] | Promise<string[]>) {
  const client = new Client({ name, version: "1" }, { capabilities: { roots: { listChanged: true } } });
  client.setRequestHandler(ListRootsRequestSchema, async () => ({
    roots: (await roots()).map((uri) => ({ uri })),
  }));
  return client;
}
