import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { BYTES_BEFORE_CUT, Hub, listen } from "../support/hub.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { embedded, fetchedModel, MODEL } from "../support/model.ts";

const [TOKENIZER, WEIGHTS] = ["tokenizer.json", "model.safetensors"];

async function laptopWithHub() {
  const laptop = await Laptop.named("Work laptop");
  const hub = await Hub.for(laptop);
  const folder: string = (await laptop.cli("model", "status")).folder;
  return { laptop, hub, folder };
}

async function refusal(laptop: Laptop, ...source: string[]) {
  const { error_code, message } = await laptop.failure("model", "install", ...source);
  expect(error_code).toBe("MODEL_UNAVAILABLE");
  return message;
}

test("a download that breaks off goes on from where it stopped, and shows its progress", async () => {
  const { laptop, hub, folder } = await laptopWithHub();
  hub.faults = [undefined, "cut", "cut", "refuse"];
  expect(await refusal(laptop)).toMatch(/could not be downloaded from 127\.0\.0\.1: it answered 503/);
  expect(await laptop.cli("model", "status")).toMatchObject({
    installed: false,
    ready: false,
    problem: null,
  });

  const { code, stderr } = await laptop.run("model", "install", MODEL);
  expect(code).toBe(0);
  expect(stderr).toMatch(/Fetching the model: 11\d of 223 MB/);
  const resumed = [0, 1, 2, 2].map((cuts) => [WEIGHTS, cuts * BYTES_BEFORE_CUT]);
  expect(hub.requests).toEqual([[TOKENIZER, 0], ...resumed]);
  expect(readdirSync(folder).sort()).toEqual([WEIGHTS, TOKENIZER]);

  expect(await laptop.cli("model", "install")).toMatchObject({ installed: true, problem: null });
  expect(hub.requests).toHaveLength(5);
});

test("bytes that fail the checksum are never installed, wherever they came from", async () => {
  const { laptop, hub, folder } = await laptopWithHub();
  hub.faults = ["garble"];
  expect(await refusal(laptop)).toContain("does not match the checksum");
  expect(readdirSync(folder)).toEqual([]);

  writeFileSync(join(folder, `${TOKENIZER}.part`), "left by a crash");
  writeFileSync(join(folder, `${WEIGHTS}.part`), "this too");
  hub.faults = [undefined, undefined, "ignore range"];
  expect(await laptop.cli("model", "install")).toMatchObject({ installed: true, problem: null });
  expect(hub.requests.slice(1)).toEqual([
    [TOKENIZER, 15],
    [TOKENIZER, 0],
    [WEIGHTS, 8],
  ]);
});

test.runIf(ON_LINUX)("a full disk is named, and keyword search goes on", async () => {
  const { laptop, folder } = await laptopWithHub();
  await laptop.cli("add", "Likes green tea.");
  mkdirSync(folder, { recursive: true });
  symlinkSync("/dev/full", join(folder, `${TOKENIZER}.part`));
  expect(await refusal(laptop)).toContain(`The disk is full. The model needs 223 MB in ${folder}.`);
  expect(await (await Agent.connect(laptop, "editor")).recall("tea")).toEqual(["Likes green tea."]);
});

test("the download goes through the proxy that the environment names", async () => {
  const { laptop, hub } = await laptopWithHub();
  const { host, port } = new URL(String(laptop.env.HF_ENDPOINT));
  const tunnels = new Set<string | undefined>();
  const proxy = createServer().on("connect", ({ url }, client) => {
    tunnels.add(url);
    const server = connect(Number(port), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => server.destroy())
      .pipe(server)
      .on("error", () => client.destroy())
      .pipe(client);
  });
  laptop.env.HTTPS_PROXY = await listen(proxy);
  hub.faults = [undefined, "refuse"];
  expect(await refusal(laptop)).toContain("503");
  expect([...tunnels]).toEqual([host]);
});

test("a hub that is busy is asked again, unless it stays so or wants a long wait", async () => {
  const { laptop, hub } = await laptopWithHub();
  hub.faults = ["busy", "busy", undefined, "busy for a day"];
  expect(await refusal(laptop)).toContain("it answered 429");
  expect(hub.requests.splice(0).map(([name]) => name)).toEqual([TOKENIZER, TOKENIZER, TOKENIZER, WEIGHTS]);
  hub.faults = Array(20).fill("busy");
  expect(await refusal(laptop)).toContain("it answered 429");
  expect(hub.requests).toHaveLength(7);
});

test("another model is refused by name and from a folder, with no request", async () => {
  const { laptop, hub } = await laptopWithHub();
  expect(await refusal(laptop, "someone/else")).toMatch(/`someone\/else` is neither a folder nor a model/);
  const offered = join(laptop.home, "offered");
  mkdirSync(offered);
  expect(await refusal(laptop, offered)).toContain(`has no ${TOKENIZER}`);
  cpSync(join(await fetchedModel(), TOKENIZER), join(offered, TOKENIZER));
  laptop.write(`offered/${WEIGHTS}`, "other weights");
  expect(await refusal(laptop, "~/offered")).toContain(`${WEIGHTS} does not match the checksum`);
  expect(await laptop.cli("model", "status")).toMatchObject({ installed: false, bytes_present: 0 });
  expect(hub.requests).toEqual([]);
});

test("a running service follows the model as it is installed, damaged, mended and removed", async () => {
  const { laptop, hub, folder } = await laptopWithHub();
  const status = () => laptop.cli("model", "status");
  await laptop.cli("add", "I never eat meat or fish.");
  await laptop.startService();
  const agent = await Agent.connect(laptop, "editor");
  await laptop.cli("model", "install", await fetchedModel());
  await embedded(laptop);
  await expect.poll(() => agent.recall("vegetarian diet")).toHaveLength(1);

  truncateSync(join(folder, WEIGHTS), 1000);
  expect(await status()).toMatchObject({ ready: false, problem: expect.stringContaining("wrong size") });
  expect(await agent.recall("fish")).toHaveLength(1);
  truncateSync(join(folder, WEIGHTS), (await status()).bytes_total - 9_081_382);
  await laptop.cli("add", "The office is in Lisbon.");
  await expect.poll(status).toMatchObject({ ready: false, problem: expect.stringContaining("checksum") });
  const answer = await agent.call("memory_search", { query: "office", retrieval_mode_kind: "SEMANTIC" });
  expect(answer).toMatchObject({
    degradation: "KEYWORD_ONLY",
    results: [{ fact: "The office is in Lisbon." }],
  });

  await laptop.cli("model", "install");
  await embedded(laptop);
  expect(hub.requests).toEqual([[WEIGHTS, 0]]);
  await expect.poll(status).toMatchObject({ embedded: 2, problem: null });

  expect(await laptop.cli("model", "remove")).toMatchObject({ installed: false, ready: false, embedded: 0 });
  expect(existsSync(folder)).toBe(false);
  await expect.poll(() => agent.recall("vegetarian diet")).toEqual([]);
});
