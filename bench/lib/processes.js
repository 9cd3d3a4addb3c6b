// For the servers that a benchmark starts and waits on.

import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MILLISECONDS = 120_000;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  server.close();
  return port;
}

/**
 * @param {number} everyMilliseconds
 * @param {() => boolean | Promise<boolean>} holds
 */
export async function until(everyMilliseconds, holds) {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${holds.toString()}`);
    await sleep(everyMilliseconds);
  }
}

/** @param {import("node:child_process").ChildProcess | undefined} child */
export async function stop(child) {
  if (child?.exitCode !== null || child.signalCode !== null) return;
  const exited = once(child, "exit");
  child.kill();
  await exited;
}
