import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { end, Laptop, ON_LINUX } from "../support/laptop.ts";

async function problems(laptop: Laptop, kind: string) {
  const all: { kind: string; message: string }[] = (await laptop.cli("sync", "status")).problems;
  return all
    .filter((problem) => problem.kind === kind)
    .map((problem) => problem.message)
    .join();
}

describe.runIf(ON_LINUX)("the keyring", () => {
  async function pairedWithKeyring() {
    const [a, b] = [await Laptop.named("a", "os"), await Laptop.named("b")];
    const desktop = await Desktop.on(a);
    const keyring = await desktop.startKeyring();
    await a.pair(b);
    await a.stopService();
    await end(keyring);
    return { a, b, desktop, id: await a.id() };
  }

  test("with none, pairing says what to do and everything else works", async () => {
    const a = await Laptop.named("a", "os");
    await a.startService();
    const { error_code, message } = await a.failure("devices", "invite");
    expect([error_code, message]).toEqual([
      "KEYRING_UNAVAILABLE",
      expect.stringContaining("--keystore file"),
    ]);
    await a.cli("add", "Still works.");
    expect(await (await Agent.connect(a, "reader")).recall("works")).toEqual(["Still works."]);
    await a.cli("init", "--keystore", "file");
    await a.pair(await Laptop.named("b"));
    expect(await problems(a, "sync")).toBe("");
  });

  test("a locked one pauses sync and makes no new key", async () => {
    const { a, b, desktop, id } = await pairedWithKeyring();
    expect(readdirSync(a.vault).filter((name) => name.endsWith(".key"))).toEqual([]);
    const locked = await desktop.startKeyring({ unlocked: false });
    await a.startService();
    await expect.poll(() => problems(a, "sync")).toContain("the keyring is locked");
    await a.cli("add", "Written while locked.");
    expect((await a.failure("sync", "now")).error_code).toBe("KEYRING_UNAVAILABLE");

    await a.stopService();
    await end(locked);
    await desktop.startKeyring();
    await a.startService();
    await b.gets("Written while locked.");
    expect(await a.id()).toBe(id);
  });

  test("one that lost the key says so, and a new key is made only when asked", async () => {
    const { a, b, desktop, id } = await pairedWithKeyring();
    rmSync(join(a.home, ".local/share/keyrings"), { recursive: true });
    await desktop.startKeyring();
    await a.startService();
    expect((await a.failure("devices", "invite")).message).toContain("does not hold it");
    expect(await a.id()).toBe(id);

    await a.cli("devices", "reset");
    await a.pair(b);
    expect(await a.id()).not.toBe(id);
  });
});

describe.runIf(ON_LINUX)("notifications", () => {
  test("a stale fact is announced as text and once, and many make one summary", async () => {
    const a = await Laptop.named("a");
    const desktop = await Desktop.on(a);
    await desktop.startNotifications();
    await a.startService();
    await a.cli("add", "Tea costs <b>ten</b> & more.", "--ttl", "1s");
    await expect
      .poll(() => desktop.notifications())
      .toEqual([expect.stringContaining("&lt;b&gt;ten&lt;/b&gt; &amp; more")]);

    await a.stopService();
    const row = (n: number) =>
      JSON.stringify({ fact: `Price ${n}.`, freshness_policy: { kind: "ttl", ttl_seconds: 1 } });
    await a.cli("import", "--approve", a.write("prices.jsonl", [1, 2, 3, 4, 5].map(row).join("\n")));
    await expect.poll(() => a.facts("stale")).toHaveLength(6);
    await a.startService();
    await expect
      .poll(() => desktop.notifications().slice(1))
      .toEqual([expect.stringContaining("5 memories")]);
  });

  test("with no daemon the owner is told so, and the news waits for one", async () => {
    const a = await Laptop.named("a");
    const desktop = await Desktop.on(a);
    await a.startService();
    await a.cli("add", "The release is v1.", "--ttl", "1s");
    await expect.poll(() => a.facts("stale")).toEqual(["The release is v1."]);
    expect(await problems(a, "notifications")).toContain("no notification daemon");
    expect(a.serviceLog).toContain("no notification daemon");

    await desktop.startNotifications();
    await a.cli("add", "Something else.");
    await expect.poll(() => desktop.notifications()).toEqual([expect.stringContaining("The release is v1.")]);
    await expect.poll(() => problems(a, "notifications")).toBe("");
  });
});
