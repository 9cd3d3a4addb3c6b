// What only Windows does to a vault and its files.

import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { contentsOf, FIXTURES } from "../compatibility/fixture.ts";
import { Agent } from "../support/agent.ts";
import { Conversation } from "../support/hook.ts";
import { Laptop, ON_WINDOWS, UNDER_WINE } from "../support/laptop.ts";

const FACT = "Deploys go out on Tuesdays.";

/** It uses the default vault. */
async function newLaptop() {
  const laptop = await Laptop.bare();
  delete laptop.env.VOUCHSAFE_HOME;
  const former = join(laptop.env.LOCALAPPDATA, "vouchsafe");
  return { laptop, former, present: join(laptop.home, ".vouchsafe") };
}

async function laptopOfTheFirstRelease() {
  const places = await newLaptop();
  cpSync(join(FIXTURES, "0.1.0/vault"), places.former, { recursive: true });
  return places;
}

describe.runIf(ON_WINDOWS)("on Windows", () => {
  test("a new vault is outside AppData", async () => {
    const { laptop, former, present } = await newLaptop();
    await laptop.cli("init");
    expect([former, present].map((folder) => existsSync(join(folder, "vault.db")))).toEqual([false, true]);
  });

  test("the vault of 0.1.0 moves whole, and stays the same laptop", async () => {
    const { laptop, former, present } = await laptopOfTheFirstRelease();
    const { memories, journal, grants } = JSON.parse(
      readFileSync(join(FIXTURES, "0.1.0/expected.json"), "utf8"),
    );
    const files = readdirSync(former);

    expect((await laptop.run("list")).stderr).toContain(`The vault has moved to ${present}.`);
    expect(readdirSync(present)).toEqual(expect.arrayContaining(files));
    expect(readdirSync(former)).toEqual(["MOVED.txt", "vault.lock"]);
    expect(await contentsOf(laptop)).toMatchObject({ memories, journal, grants });
    await laptop.startService();
    await laptop.cli("devices", "invite");
    expect(await laptop.cli("devices", "list")).toMatchObject([{ name: "desk" }, { name: "travel" }]);
  });

  test("it waits for a bridge that has it open, and loses nothing that was written meanwhile", async () => {
    const { laptop, former, present } = await laptopOfTheFirstRelease();
    const asConnected = { flags: ["--home", former] };
    const agent = await Agent.connect(laptop, "claude-desktop", asConnected);
    await agent.status();
    expect((await laptop.run("add", FACT)).stderr).toContain("Quit the app and your AI tools");
    expect(existsSync(present)).toBe(false);
    expect(await agent.recall("Tuesdays")).toContain(FACT);
    await agent.client.close();

    // The bridge may have left its upkeep running.
    await expect.poll(async () => (await laptop.run("list")).stderr).toContain("has moved");
    const later = await Agent.connect(laptop, "claude-desktop", asConnected);
    expect(await later.recall("Tuesdays")).toContain(FACT);
    expect(existsSync(join(former, "vault.db"))).toBe(false);
  });

  test.skipIf(UNDER_WINE)("a watched file whose path is over 260 characters is in its project", async () => {
    const laptop = await Laptop.named("desk");
    const cwd = repository(laptop, "app", "https://example.org/team/app.git");
    const file = `${"node_modules/package/".repeat(13)}app.cfg`;
    laptop.write(`app/${file}`, "port = 4000\n");
    const agent = await Agent.granted(laptop, "coder", "delegated-candidate", { cwd });
    const freshness_policy = { kind: "on_change", recheck_ref: file };
    const { memory_id } = await agent.store("The port is 4000.", { scope: "PROJECT", freshness_policy });
    await laptop.cli("approve", memory_id);
    expect(await agent.recall("port")).toEqual(["The port is 4000."]);
    laptop.write(`app/${file}`, "port = 5000\n");
    expect(await agent.recall("port")).toEqual([]);
  });

  test("Claude Code's hooks need no shell", async () => {
    const laptop = await Laptop.named("desk");
    await laptop.cli("add", FACT, "--type", "PREFERENCE");
    await laptop.cli("connect", "claude-code");
    const { hooks } = JSON.parse(readFileSync(join(laptop.home, ".claude/settings.json"), "utf8"));
    const [{ command, args }] = hooks.SessionStart[0].hooks;
    expect(existsSync(command)).toBe(true);
    expect(args).toEqual(["--home", laptop.vault.replaceAll("\\", "/"), "hook", "claude-code"]);
    expect((await new Conversation(laptop, "one").start()).additionalContext).toContain(FACT);
  });

  test("a service that is left running does not hold the output of the command that started it", async () => {
    const laptop = await Laptop.named("desk");
    try {
      // This ends only when every process has let go of its pipes.
      await laptop.cli("serve", "--detach", ...laptop.networkFlags);
      await laptop.serviceRuns();
    } finally {
      await laptop.run("serve", "--stop");
    }
  });

  test("the device's key is kept in the Credential Manager", async () => {
    const [desk, travel] = [await Laptop.named("desk", "os"), await Laptop.named("travel")];
    await desk.pair(travel);
    await desk.stopService();
    await desk.cli("add", FACT);
    await desk.startService();
    await travel.gets(FACT);
    expect(readdirSync(desk.vault).filter((name) => name.endsWith(".key"))).toEqual([]);
  });
});
