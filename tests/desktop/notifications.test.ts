import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { end, Laptop, ON_LINUX } from "../support/laptop.ts";
import { HAS_NAMESPACES } from "../support/network.ts";

async function scene(options?: { markup: string }) {
  const laptop = await Laptop.named("desk");
  const desktop = await Desktop.on(laptop);
  const daemon = await desktop.startNotifications(options);
  await laptop.startService();
  /** Waits for the notification after those so far. */
  let seen = 0;
  const next = async () => {
    seen += 1;
    await expect.poll(() => desktop.notifications().length).toBe(seen);
    return desktop.notifications()[seen - 1];
  };
  return { laptop, desktop, daemon, next };
}

async function problems(laptop: Laptop) {
  const { problems } = await laptop.cli("sync", "status");
  return problems.map((problem: { message: string }) => problem.message).join("\n");
}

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

  test("a summary is taken back when one of its facts is forgotten, and any when the service stops", async () => {
    const { laptop, desktop, next } = await scene();
    const row = (fact: string) => JSON.stringify({ fact, freshness_policy: { kind: "ttl", ttl_seconds: 1 } });
    await laptop.cli("import", "--approve", laptop.write("two.jsonl", ["Tea.", "Cake."].map(row).join("\n")));
    expect(await next()).toMatch(/2 memories.*Cake/s);
    await laptop.cli("forget", (await laptop.cli("list", "--state", "stale"))[1].memory_id, "--yes");
    await expect.poll(() => desktop.displayed()).toBe(0);

    await laptop.cli("add", "Jam.", "--ttl", "1s");
    await next();
    await laptop.stopService();
    await expect.poll(() => desktop.displayed()).toBe(0);
  });

  test("a daemon without markup gets plain text, and is told which app is speaking", async () => {
    const { laptop, desktop, next } = await scene({ markup: "no" });
    await laptop.cli("add", "R&D meets at ten.", "--ttl", "1s");
    expect(await next()).toContain("R&D meets at ten.");
    await expect
      .poll(() => desktop.printed)
      .toMatch(/icon: 'vouchsafe'.*desktop_entry: 'vouchsafe-desktop'/s);
  });

  test("after the daemon restarts, a click acts only on the fact that was shown", async () => {
    const { laptop, desktop, daemon, next } = await scene();
    await laptop.cli("add", "Tea is cheap.", "--ttl", "1s");
    await next();
    await end(daemon, "SIGKILL");
    await desktop.startNotifications();
    await laptop.cli("add", "Coffee is dear.", "--ttl", "1s");
    await expect.poll(() => desktop.notifications().at(-1)).toContain("Coffee is dear.");
    await desktop.choose("Retire");
    await expect.poll(() => laptop.facts("history")).toContain("Coffee is dear.");
    await laptop.stopService();
    expect(await laptop.facts("stale")).toEqual(["Tea is cheap."]);
  });

  test("with no daemon the owner is told so, and the news waits for one", async () => {
    const a = await Laptop.named("a");
    const desktop = await Desktop.on(a);
    await a.startService();
    await a.cli("add", "The release is v1.", "--ttl", "1s");
    await expect.poll(() => a.facts("stale")).toEqual(["The release is v1."]);
    await expect.poll(() => problems(a)).toContain("no notification daemon");
    await expect.poll(() => a.serviceLog).toContain("no notification daemon");

    await desktop.startNotifications();
    await a.cli("add", "Something else.");
    await expect.poll(() => desktop.notifications()).toEqual([expect.stringContaining("The release is v1.")]);
    await expect.poll(() => problems(a)).toBe("");
  });

  test("a changed file is announced with why, and each action does what it says", async () => {
    const { laptop, desktop, next } = await scene();
    const file = laptop.write("shop/prices.txt", "10\n");
    await laptop.cli("add", "Tea is cheap.", "--watch", file);
    laptop.write("shop/prices.txt", "11\n");
    expect(await next()).toMatch(/Tea is cheap\.\n.*prices\.txt has changed/);
    await desktop.choose("Still true");
    await laptop.gets("Tea is cheap.");

    rmSync(`${laptop.home}/shop`, { recursive: true });
    expect(await next()).toContain("prices.txt is gone");
    laptop.write("shop/prices.txt", "10\n");
    await expect.poll(() => desktop.displayed()).toBe(0);

    laptop.write("shop/prices.txt", "99\n");
    await next();
    await desktop.choose("Retire");
    await expect.poll(() => laptop.facts("history")).toEqual(["Tea is cheap."]);
  });

  test("confirming on one laptop takes the notification back on the other", async () => {
    const { laptop, desktop, next } = await scene();
    const other = await Laptop.named("travel");
    await laptop.pair(other);
    expect(await next()).toContain("Paired with travel");
    const { memory_id } = await other.cli("add", "The release is v1.", "--ttl", "1s");
    await next();
    await other.cli("add", "The release is v1.", "--ttl", "30d");
    // What stays is the notice of the pairing.
    await expect.poll(() => desktop.displayed()).toBe(1);
    expect(await laptop.cli("show", memory_id)).toMatchObject({ lifecycle_state: "VALIDATED_CURRENT" });
  });

  test("proposals and conflicts are announced, in the system's language", async () => {
    const { laptop, next } = await scene();
    const agent = await Agent.granted(laptop, "coder", "delegated-candidate");
    await agent.store("Lunch is at noon.");
    expect(await next()).toMatch(/proposed.*Lunch is at noon.*From coder/s);

    await laptop.stopService();
    laptop.env.LANG = "fa_IR.UTF-8";
    const other = await Laptop.named("travel");
    await laptop.pair(other);
    expect(await next()).toContain("با travel جفت شد");
    await other.stopService();
    await laptop.cli("add", "Use pnpm.", "--subject", "package manager");
    await other.cli("add", "Use yarn.", "--subject", "package manager");
    await other.startService();
    expect(await next()).toContain("دو نسخه از یک خاطره ناسازگارند");
  });

  test.runIf(HAS_NAMESPACES)(
    "with no file watches left it says so, and agents are still protected",
    async () => {
      const laptop = await Laptop.named("desk");
      await laptop.cli("add", "Tea is cheap.", "--watch", laptop.write("prices.txt", "10\n"));
      const starve = 'echo 0 > /proc/sys/user/max_inotify_watches && exec "$@"';
      await laptop.startService({ inside: ["unshare", "--map-root-user", "sh", "-c", starve, "sh"] });
      await expect.poll(() => problems(laptop)).toContain("checked every 60 seconds");
      laptop.write("prices.txt", "11\n");
      expect(await (await Agent.connect(laptop, "coder")).recall("tea")).toEqual([]);
    },
  );
});
