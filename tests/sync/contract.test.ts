import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Laptop } from "../support/laptop.ts";

test("a forgotten project leaves a laptop that was away, with its block and what it had not sent", async () => {
  const [home, work] = await Promise.all([Laptop.named("home"), Laptop.named("work")]);
  const client = ["--project-id", repository(work, "client", "git@example.org:team/client.git")];
  const rules = work.write("client/AGENTS.md", "# Rules\n");
  await work.cli("add", "The codename is zqxjvk.", ...client);
  await work.cli("rules", "write", rules);
  await home.pair(work);
  await home.gets("The codename is zqxjvk.");

  await work.stopService();
  await work.cli("journal", "add", "Read the zqxjvk contract.", ...client);
  await home.cli("projects", "forget", "client", "--yes");
  await work.startService();
  await expect.poll(() => readFileSync(rules, "utf8")).toBe("# Rules\n");
  await expect.poll(() => [home, work].flatMap((laptop) => laptop.filesHolding("zqxjvk"))).toEqual([]);
});
