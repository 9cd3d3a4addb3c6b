// The window repeats a few of the core's words. These tests fail when the core's change.

import { expect, test } from "vitest";
import { agentName } from "../../ui/src/lib/agents.ts";
import { Laptop } from "../support/laptop.ts";

test("an agent goes by the name that Connect gives its tool", async () => {
  const laptop = await Laptop.named("Work laptop");
  const clients: { client: string; title: string }[] = await laptop.cli("connect");
  expect(clients).not.toEqual([]);
  expect(clients.map(({ client }) => agentName(client))).toEqual(clients.map(({ title }) => title));
});
