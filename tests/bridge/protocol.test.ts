import { describe, expect, test } from "vitest";
import { Laptop } from "../support/laptop.ts";
import { LineClient } from "./support/line-client.ts";
import { numbered, scene } from "./support/scene.ts";

describe("what a client is told", () => {
  test.each(["none", "read-only", "delegated-candidate", "verifier"])(
    "an agent at %s sees all five tools",
    async (level) => {
      const { tools } = await (await scene(level)).agent.client.listTools();
      expect(Object.fromEntries(tools.map((tool) => [tool.name, tool.annotations?.readOnlyHint]))).toEqual({
        memory_search: true,
        memory_get: true,
        memory_status: true,
        memory_store: false,
        memory_update: false,
      });
    },
  );

  test("the tool list fits in 6,000 bytes", async () => {
    const client = new LineClient(await Laptop.bare());
    await client.initialize();
    expect(Buffer.byteLength(JSON.stringify(await client.request("tools/list")))).toBeLessThanOrEqual(6000);
  });

  test("schemas hold nothing that makes a client drop a tool", async () => {
    const { tools } = await (await scene()).agent.client.listTools();
    const check = (path: string, schema: Record<string, unknown>) => {
      expect(schema.type, path).toBeTypeOf("string");
      if (schema.type === "array") check(`${path}[]`, { ...(schema.items as object) });
      for (const [name, inner] of Object.entries(schema.properties ?? {})) check(`${path}.${name}`, inner);
    };
    for (const tool of tools) check(tool.name, tool.inputSchema);
    expect(JSON.stringify(tools)).not.toMatch(/"(\$ref|\$schema|oneOf|anyOf|allOf)"/);
  });

  test("memory is presented as data that the user and live sources outrank", async () => {
    const { agent } = await scene();
    const search = (await agent.client.listTools()).tools.find((tool) => tool.name === "memory_search");
    for (const words of [agent.client.getInstructions(), search?.description]) {
      expect(words).toMatch(/remembered data.*present instructions and live sources/is);
    }
  });
});

describe("the handshake", () => {
  test.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
    "agrees to protocol %s",
    async (version) => {
      const client = new LineClient(await Laptop.bare());
      expect((await client.initialize(version)).protocolVersion).toBe(version);
      expect((await client.status()).agent_id).toBe("raw");
    },
  );

  test.each(["server/discover", "ping", "tools/list", "no/such-method"])(
    "works after an early %s",
    async (method) => {
      const client = new LineClient(await Laptop.bare());
      const early = await client.request(method, {});
      expect(early.result ?? early.error).toBeDefined();
      expect((await client.initialize()).serverInfo.name).toBe("vouchsafe");
      expect((await client.status()).status).toBe("OK");
    },
  );

  test.each([
    ["line that is not JSON", "hello"],
    ["notification", '{"jsonrpc":"2.0","method":"notifications/roots/list_changed"}'],
    ["stray answer", '{"jsonrpc":"2.0","id":"x","result":{}}'],
  ])("works after an early %s", async (_, line) => {
    const client = new LineClient(await Laptop.bare());
    client.write(`${line}\n`);
    await client.initialize();
    expect((await client.status()).status).toBe("OK");
  });
});

describe("closing stdin", () => {
  test.each(["before", "after"])("ends the bridge %s the handshake", async (when) => {
    const client = new LineClient(await Laptop.bare());
    if (when === "after") await client.initialize();
    client.bridge.stdin.end();
    expect(await client.exited).toBe(0);
  });

  test("still answers the calls that were already sent", async () => {
    const laptop = await Laptop.named("desk");
    await laptop.cli("agents", "grant", "raw", "delegated-candidate");
    const client = new LineClient(laptop);
    await client.initialize();
    const ids = numbered(20, "Note").map((fact) =>
      client.send("tools/call", { name: "memory_store", arguments: { fact } }),
    );
    client.bridge.stdin.end();
    await client.exited;
    for (const id of ids) expect((await client.answerTo(id)).result.structuredContent.status).toBe("OK");
  });
});

describe("bad input", () => {
  const call = (params: string) => `{"jsonrpc":"2.0","id":"bad","method":"tools/call","params":${params}}`;

  test.each<[string, string | Uint8Array]>([
    ["an empty line", ""],
    ["cut-off JSON", '{"jsonrpc":"2.0","id":'],
    ["JSON that is no message", "[1,2]"],
    ["bytes that are not UTF-8", new Uint8Array([0xff, 0xfe, 0x00, 0xc3])],
    ["a line of 3 MB", call(`{"name":"memory_store","arguments":{"fact":"${"x".repeat(3 << 20)}"}}`)],
    ["deep nesting", call("[".repeat(100_000))],
    ["half a surrogate pair", call('{"name":"memory_search","arguments":{"query":"\\ud83d"}}')],
    ["an answer to nothing", '{"jsonrpc":"2.0","id":"nobody","result":{}}'],
  ])("the bridge goes on after %s, and prints only MCP", async (_, line) => {
    const client = new LineClient(await Laptop.bare());
    await client.initialize();
    client.write(line);
    client.write("\n");
    expect((await client.status()).status).toBe("OK");
    for (const printed of client.lines) expect(JSON.parse(printed).jsonrpc).toBe("2.0");
  });

  test.each([
    ["an unknown tool", '{"name":"memory_erase"}'],
    ["no tool's name", "{}"],
    ["a list for its arguments", '{"name":"memory_search","arguments":[1]}'],
  ])("a call with %s gets an error rather than silence", async (_, params) => {
    const client = new LineClient(await Laptop.bare());
    await client.initialize();
    client.write(`${call(params)}\r\n`);
    expect((await client.answerTo("bad")).error.message).toBeTypeOf("string");
  });
});
