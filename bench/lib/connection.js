// The official MCP client, through which every server is driven.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { residentMegabytes } from "./measure.js";

export const AGENT = "bench";

/**
 * A memory server: how to start it, and its words for what is measured.
 * @typedef {object} Server
 * @property {import("@modelcontextprotocol/sdk/client/stdio.js").StdioServerParameters} launch
 * @property {(connection: Connection, query: string) => Promise<string[]>} search The facts found.
 * @property {(connection: Connection, fact: string) => Promise<void>} store Throws unless stored.
 */

export class Connection {
  #client = new Client({ name: AGENT, version: "1" });
  #transport;

  /** @param {Server} server */
  constructor(server) {
    this.#transport = new StdioClientTransport({ ...server.launch, stderr: "ignore" });
  }

  /**
   * Starts the server, which runs for as long as `work` does.
   * @template T
   * @param {Server} server
   * @param {(connection: Connection) => Promise<T>} work
   */
  static async to(server, work) {
    const connection = new Connection(server);
    try {
      await connection.#client.connect(connection.#transport);
      return await work(connection);
    } finally {
      await connection.#client.close();
    }
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @returns {Promise<unknown>}
   */
  async call(name, args) {
    const result = await this.#client.callTool({ name, arguments: args });
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
    return result.structuredContent;
  }

  /** From then on the client checks answers against output schemas, which costs time: ask last. */
  async toolListBytes() {
    return Buffer.byteLength(JSON.stringify(await this.#client.listTools()));
  }

  residentMegabytes() {
    return residentMegabytes(Number(this.#transport.pid));
  }
}
