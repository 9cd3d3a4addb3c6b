import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { fakeClient } from "../support/client.ts";
import { CLI, Laptop, ON_WINDOWS } from "../support/laptop.ts";

const SAID = "the oven runs hot, so take ten degrees off";
const LESSON = "The oven runs hot: take ten degrees off.";

async function withATurn() {
  const laptop = await Laptop.named("Work");
  await laptop.cli("journal", "add", SAID, "--project-id", "bakery");
  return laptop;
}

describe.skipIf(ON_WINDOWS)("use-client", () => {
  test("it says what it sends, Ctrl+C loses nothing, and the client stays the model", async () => {
    const laptop = await withATurn();
    const client = fakeClient(laptop);
    const { stdout } = await laptop.run("consolidate", "use-client", "claude-code", "--dry-run");
    expect(stdout).toMatch(/Anthropic[^]*bakery.*turns: 1/);
    expect(client.asked()).toBeUndefined();

    const run = spawn(CLI, ["consolidate", "use-client", "claude-code"], {
      env: laptop.env,
      stdio: "ignore",
    });
    await expect.poll(client.asked).toContain(SAID);
    run.kill("SIGINT");
    expect((await once(run, "exit"))[0]).toBe(0);

    client.answerWith({ lessons: [{ text: LESSON, turns: ["T1"] }] });
    expect(await laptop.cli("consolidate")).toMatchObject({ proposed: 1, client: { read: 1, left: 0 } });
    expect(await laptop.facts("candidate")).toEqual([LESSON]);
    expect((await laptop.cli("consolidate", "status")).leaves_this_device).toBe(true);
    expect((await laptop.cli("consolidate", "no-model")).client).toBeNull();
  });

  test("a client without a command is refused, and is not kept", async () => {
    const laptop = await withATurn();
    expect((await laptop.failure("consolidate", "use-client", "zed")).message).toContain("`learn` prompt");
    expect((await laptop.cli("consolidate", "status")).client).toBeNull();
  });
});

test("the prompts give an agent turns to learn from", async () => {
  const laptop = await withATurn();
  const agent = await Agent.connect(laptop, "editor", { flags: ["--project-id", "bakery"] });
  async function prompt(name: string, given?: Record<string, string>) {
    const { messages } = await agent.client.getPrompt({ name, arguments: given });
    return messages.map(({ content }) => ("text" in content ? content.text : "")).join("");
  }
  const { prompts } = await agent.client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(["remember", "learn", "review"]);
  expect(await prompt("remember", { fact: "rye needs longer" })).toContain("rye needs longer");
  expect(await prompt("remember", { fact: "rye" })).toContain("all that I typed after the command");
  expect(await prompt("review")).toContain("nothing");
  expect(await prompt("learn")).not.toContain(SAID);

  await laptop.cli("agents", "grant", "editor", "can-propose", "--journal");
  const id = new RegExp(`^(\\w{8}) person: "${SAID}"`, "m").exec(await prompt("learn"))?.[1];
  await agent.store(LESSON, { episodes: [id] });
  expect(await laptop.cli("list", "--state", "candidate")).toMatchObject([
    { fact: LESSON, episodes: [expect.stringContaining(id ?? "none")] },
  ]);
});
