// The reference memory server, set up in the way that suits it best: started by Node itself rather
// than through npx, with one entity a fact and no relations, so that a hit returns only that fact.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Connection } from "./connection.js";

/** @typedef {{ entities: { observations: string[] }[] }} Graph */

export const PEER = "@modelcontextprotocol/server-memory";

/**
 * @param {string} folder
 * @param {string[]} facts
 */
export async function peerHolding(folder, facts) {
  let named = 0;
  /**
   * @param {Connection} connection
   * @param {string[]} texts
   */
  async function create(connection, texts) {
    const entities = texts.map((text) => ({ name: `m${named++}`, entityType: "fact", observations: [text] }));
    const created = /** @type {Graph} */ (await connection.call("create_entities", { entities }));
    assert.equal(created.entities.length, texts.length);
  }

  /** @type {import("./connection.js").Server} */
  const server = {
    launch: {
      command: process.execPath,
      args: [createRequire(import.meta.url).resolve(`${PEER}/dist/index.js`)],
      env: { MEMORY_FILE_PATH: join(folder, "memory.jsonl") },
      cwd: folder,
    },
    async search(connection, query) {
      const found = /** @type {Graph} */ (await connection.call("search_nodes", { query }));
      return found.entities.flatMap((entity) => entity.observations);
    },
    store: (connection, fact) => create(connection, [fact]),
  };
  await Connection.to(server, (connection) => create(connection, facts));
  return server;
}
