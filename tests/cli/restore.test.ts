import { expect, test } from "vitest";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { inTerminal } from "./support/terminal.ts";

test.runIf(ON_LINUX)("restore asks before it withholds the fact that has its subject", async () => {
  const laptop = await Laptop.named("desk");
  const { memory_id } = await laptop.cli("add", "Drinks tea.", "--subject", "drink");
  await laptop.cli("retire", memory_id);
  await laptop.cli("add", "Drinks coffee.", "--subject", "drink");

  const declined = await inTerminal(laptop, ["restore", memory_id], { answer: "n" });
  expect(declined.screen).toContain("Drinks coffee.");
  expect(declined.code).not.toBe(0);
  expect(await laptop.facts()).toEqual(["Drinks coffee."]);
  expect((await inTerminal(laptop, ["restore", memory_id], { answer: "y" })).code).toBe(0);
  expect(await laptop.facts("conflict")).toHaveLength(2);
});
