// What real clients send to their model, after nothing but `vouchsafe connect`.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { CLI, Laptop } from "../support/laptop.ts";
import { CLAUDE_CODE, type Client, CODEX, GEMINI, OPENCODE, run } from "./support/clients.ts";
import type { Reply } from "./support/dialects.ts";
import { StandIn, SUMMARY, turnsOf } from "./support/stand-in.ts";

const PREFERENCE = "I like answers of three lines at most.";
const IN_ITS_FILE = "Every fix comes with a test that failed before it.";
const ABOUT_ME = "My accountant is the firm Quillfeather.";
const FOR_A_COMMAND = "Banners are printed by the walrus script.";
const FOR_A_FILE = "Handlers never build SQL by hand.";
const ASKS_FIRST = "Nothing is released on Fridays.";

const times = (request: string, ...facts: string[]) => facts.map((fact) => request.split(fact).length - 1);

async function connected(client: Client) {
  const laptop = await Laptop.named("desk");
  const cwd = repository(laptop, "app", "https://example.org/team/app.git");
  const socket = join(laptop.folder, "model.sock");
  const place = { laptop, cwd, socket, standIn: await StandIn.on(socket) };
  for (const [name, text] of Object.entries(client.files)) laptop.write(name, text);
  await laptop.cli("connect", client.name, "--level", "can-propose");
  await laptop.cli("add", PREFERENCE, "--type", "PREFERENCE");
  return {
    ...place,
    add: (fact: string, ...flags: string[]) => laptop.cli("add", fact, "--project-id", cwd, ...flags),
    ask: (prompt: string, ...script: Reply[]) => run(client, client.args(prompt, false), script, place),
    goOn: (prompt: string, ...script: Reply[]) => run(client, client.args(prompt, true), script, place),
    async diagnosis() {
      const { findings } = JSON.parse((await laptop.run("--json", "doctor")).stdout);
      return findings.find((finding: { check: string }) => finding.check === "clients").code;
    },
  };
}

describe.each([CLAUDE_CODE, CODEX, GEMINI, OPENCODE])("$name", (client) => {
  test("gets each fact once, at the start or with its prompt, and both turns are recorded", async () => {
    const { laptop, cwd, ask, goOn, diagnosis } = await connected(client);
    await laptop.cli("agents", "grant", client.name, "can-propose", "--journal");
    await laptop.cli("add", ABOUT_ME, "--type", "USER_FACT", "--cue", "who is my accountant");
    writeFileSync(join(cwd, client.ruleFile), `- ${IN_ITS_FILE}\n`);
    await laptop.cli("import", join(cwd, client.ruleFile), "--approve");
    expect(await diagnosis()).toMatch(/^HOOKS_/);

    const first = await ask("Does every fix come with a test that failed before?");
    expect(times(first.last, PREFERENCE, IN_ITS_FILE, ABOUT_ME)).toEqual([1, 1, 0]);
    const episodes: { speaker: string }[] = await laptop.cli("journal", "list");
    // Nobody typed the prompt of a run without the client's interface.
    expect(episodes.map(({ speaker }) => speaker)).toEqual(["agent", "agent"]);
    expect(await diagnosis()).toBe("CLIENT_WORKS");

    const { last } = await goOn("Who is my accountant?");
    expect(times(last, PREFERENCE, IN_ITS_FILE, ABOUT_ME)).toEqual([1, 1, 1]);
  });

  test("gets a rule with its command or its file, and searches without asking leave", async () => {
    const { laptop, cwd, add, ask } = await connected(client);
    await add(FOR_A_COMMAND, "--command", "echo");
    await add(FOR_A_FILE, "--path", "api/**");
    await laptop.cli("add", ABOUT_ME, "--type", "USER_FACT");
    const echo = client.shell("echo hello");
    const { requests } = await ask(
      "hi",
      echo,
      client.write(join(cwd, "api/users.ts")),
      echo,
      client.search("accountant"),
    );
    expect(requests.map((request) => times(request, FOR_A_COMMAND, FOR_A_FILE).join())).toEqual([
      "0,0",
      "1,0",
      "1,1",
      "1,1",
      "1,1",
    ]);
    expect(requests[3]).not.toContain(ABOUT_ME);
    expect(requests[4]).toContain(ABOUT_ME);
  });

  test("does not run a command that the owner wants to be asked about", async () => {
    const { cwd, add, ask, goOn } = await connected(client);
    await add(ASKS_FIRST, "--command", "touch", "--ask-first");
    const release = client.shell("touch released");
    const { last } = await ask("hi", release, release);
    expect(existsSync(join(cwd, "released"))).toBe(false);
    expect(last).toContain(ASKS_FIRST);
    // The others have no dialog that a hook can open, so the person answers in the conversation.
    if (client !== CLAUDE_CODE) {
      await goOn("No, leave it.", release);
      expect(existsSync(join(cwd, "released"))).toBe(false);
      await goOn("Yes, go ahead.", release);
      expect(existsSync(join(cwd, "released"))).toBe(true);
    }
  });

  test("gives a subagent the starting pack", async () => {
    const { ask } = await connected(client);
    const script = client.delegate("Look for narwhals");
    const [{ requests }, name] = [await ask("hi", ...script), script[0].call?.name];
    // The parent has the task too, but only within its own call.
    const isTheTask = (turn: string) => turn.includes("narwhals") && !turn.includes(`"name":"${name}"`);
    expect(requests.some((request) => turnsOf(request).some(isTheTask))).toBe(true);
    expect(new Set(requests.flatMap((request) => times(request, PREFERENCE)))).toEqual(new Set([1]));
  });

  test("gets its facts back after a summary", async () => {
    const { ask, goOn } = await connected(client);
    const step = client.shell("echo hello");
    await ask("hi", client.shell("seq 3000"));
    const { last } = await goOn("Go on.", step, { ...step, tokens: 990_000 }, step);
    expect(last).toContain(SUMMARY);
    // Gemini CLI keeps the newest turns whole, and gets the pack again with a tool's result.
    const fresh = client === GEMINI ? turnsOf(last).filter((it) => it.includes("functionResponse")) : [last];
    expect(times(fresh.join(), PREFERENCE)).toEqual([1]);
  });

  test("shows no failing hook in a home that lacks the program", async () => {
    const { laptop, ask } = await connected(client);
    for (const file of laptop.filesHolding(CLI, laptop.home)) {
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(dirname(CLI), "/nowhere"));
    }
    const { printed, last } = await ask("hi", client.shell("echo hello"));
    expect(last).not.toContain(PREFERENCE);
    expect(printed).not.toMatch(/hook[^\n]{0,60}(fail|error)|"outcome":"error"/i);
  });
});

test("the doctor says that Codex has not trusted the hooks", async () => {
  const place = await connected(CODEX);
  expect((await run(CODEX, ["exec", "hi"], [], place)).last).not.toContain(PREFERENCE);
  expect(await place.diagnosis()).toBe("HOOKS_UNTRUSTED");
});
