import { expect, test } from "vitest";
import { Database } from "../support/database.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { atTerminal } from "./support/terminal.ts";

test.runIf(ON_LINUX)("slow work shows its progress at a terminal, and takes the line back", async () => {
  const laptop = await Laptop.named("work");
  await laptop.cli("add", "Likes tea");
  const release = await new Database(laptop).hold();
  const reindex = atTerminal(laptop, ["reindex"]);
  await reindex.shows("Rebuilding the index… 0%");
  await release();
  const { code, screen } = await reindex.ends;
  expect(code).toBe(0);
  const [answer, blank] = screen.trimEnd().split("\r").reverse();
  expect([blank.trim(), `${answer}\n`]).toEqual(["", (await laptop.run("reindex")).stdout]);
});
