import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { APP, HISTORY, scene, SITE, update } from "./support/scene.ts";

describe("an agent's name", () => {
  test.each([
    [["--agent-id", "given", "--host-id", "host"], "given"],
    [["--host-id", "host"], "host"],
    [[], "Visual Studio Code"],
    [["--agent-id", ""], "Visual Studio Code"],
  ])("with the flags %j is %s", async (flags, name) => {
    const agent = await Agent.connect(
      await Laptop.bare(),
      new Client({ name: "Visual Studio Code", version: "1" }),
      { flags },
    );
    expect((await agent.status()).agent_id).toBe(name);
  });

  test("cannot pass for the owner", async () => {
    const agent = await Agent.granted(await Laptop.named("desk"), "OWNER", "delegated-candidate");
    expect((await agent.store("Likes tea")).author).not.toBe("OWNER");
  });
});

describe("levels", () => {
  const [UNREAD, UNWRITTEN] = ["CROSS_SCOPE_DENIED", "WRITE_AUTHORIZATION_DENIED"];

  test.each([
    ["none", [UNREAD, UNREAD, UNWRITTEN, UNWRITTEN]],
    ["read-only", ["OK", "OK", UNWRITTEN, UNWRITTEN]],
    ["delegated-candidate", ["OK", "OK", "OK", UNWRITTEN]],
    ["verifier", ["OK", "OK", "OK", "OK"]],
  ])("%s decides search, get, store and update", async (level, outcomes) => {
    const { laptop, agent } = await scene(level);
    const record = await laptop.cli("add", "Likes tea");
    const answers = [
      await agent.call("memory_search", { query: "tea" }),
      await agent.call("memory_get", { memory_id: record.memory_id }),
      await agent.call("memory_store", { fact: "Likes jam" }),
      await agent.call("memory_update", update("REVERIFY", record)),
    ];
    expect(answers.map((answer) => answer.error_code ?? answer.status)).toEqual(outcomes);
  });

  test("an agent without access learns only its level", async () => {
    const { laptop, agent } = await scene("none");
    await laptop.cli("add", "Uses pnpm", "--project-id", APP);
    expect(await agent.status()).toEqual({
      status: "OK",
      results: [],
      agent_id: "coder",
      write_profile: "none",
    });
  });

  test("a new agent is listed as read-only before its first call", async () => {
    const laptop = await Laptop.named("desk");
    await Agent.connect(laptop, "newcomer");
    await expect
      .poll(() => laptop.cli("agents", "list"))
      .toMatchObject([{ agent_id: "newcomer", write_profile: "read-only" }]);
  });

  test("the owner can shut out agents that have no grant", async () => {
    const { laptop, agent } = await scene("read-only");
    const stranger = await Agent.connect(laptop, "stranger");
    await laptop.cli("agents", "default", "none");
    expect(await stranger.refusal("memory_search", { query: "" })).toBe(UNREAD);
    expect(await agent.recall("")).toEqual([]);
  });

  test("a refusal says how to allow it, and each change holds from the very next call", async () => {
    const laptop = await Laptop.named("desk");
    const agent = await Agent.connect(laptop, "My Editor");
    const { message } = await agent.call("memory_store", { fact: "Likes tea" });
    expect(message).toContain("Can propose");
    expect(message).toContain("vouchsafe agents grant 'My Editor' delegated-candidate");
    await laptop.cli("agents", "grant", "My Editor", "delegated-candidate");
    await agent.store("Likes tea");
    await laptop.cli("agents", "grant", "My Editor", "none");
    expect(await agent.refusal("memory_search", { query: "tea" })).toBe(UNREAD);
  });

  test.each([
    ["verifier", "read-only", "read-only"],
    ["read-only", "verifier", "read-only"],
    ["delegated-candidate", "owner-current", "delegated-candidate"],
    ["verifier", "repo-verifier", "verifier"],
    ["verifier", "automated-verifier", "verifier"],
  ])("a grant of %s with --write-profile %s is %s", async (grant, flag, level) => {
    const { agent } = await scene(grant, "--write-profile", flag);
    expect((await agent.status()).write_profile).toBe(level);
  });

  test("a refusal caused by --write-profile blames the flag", async () => {
    const { agent } = await scene("verifier", "--write-profile", "read-only");
    expect((await agent.call("memory_store", { fact: "Likes tea" })).message).toContain("--write-profile");
  });
});

describe("limits", () => {
  test("a project outside the grant can be neither read, written nor listed", async () => {
    const { laptop, agent } = await scene();
    await laptop.cli("add", "The app uses pnpm", "--project-id", APP);
    const closed = await laptop.cli("add", "The site uses yarn", "--project-id", SITE);
    await laptop.cli("agents", "grant", "coder", "delegated-candidate", "--project-id", APP);

    expect(await agent.recall("uses", { project_id: APP })).toEqual(["The app uses pnpm"]);
    expect((await agent.status()).projects).toMatchObject([{ project_id: APP }]);
    for (const project_id of [SITE, "site"]) {
      expect(await agent.refusal("memory_search", { query: "uses", project_id })).toBe("CROSS_SCOPE_DENIED");
      expect(await agent.refusal("memory_store", { fact: "Is slow", project_id })).toBe(
        "WRITE_AUTHORIZATION_DENIED",
      );
    }
    const inside = await Agent.connect(laptop, "coder", { flags: ["--project-id", SITE] });
    expect(await inside.recall("uses", HISTORY)).toEqual([]);
    expect(await inside.refusal("memory_get", { memory_id: closed.memory_id })).toBe("NOT_FOUND");
    expect((await inside.status()).counts.current).toBe(0);
  });

  test("naming a closed project does not reveal its id", async () => {
    const { laptop, agent } = await scene();
    await laptop.cli("add", "The site uses yarn", "--project-id", SITE);
    await laptop.cli("agents", "grant", "coder", "read-only", "--project-id", APP);
    expect(JSON.stringify(await agent.status({ project_id: "site" }))).not.toContain(SITE);
  });

  test("hidden personal facts show in no answer", async () => {
    const { laptop, agent } = await scene("verifier", "--project-id", APP);
    const record = await laptop.cli("add", "Takes insulin");
    await laptop.cli("agents", "grant", "coder", "verifier", "--hide-personal");

    expect(await agent.recall("", HISTORY)).toEqual([]);
    expect((await agent.status()).counts.current).toBe(0);
    expect(await agent.refusal("memory_search", { query: "insulin", scope: "GLOBAL_USER" })).toBe(
      "CROSS_SCOPE_DENIED",
    );
    expect(await agent.refusal("memory_get", { memory_id: record.memory_id })).toBe("NOT_FOUND");
    expect(await agent.refusal("memory_update", update("REVERIFY", record))).toBe("NOT_FOUND");
    // A DUPLICATE would confirm the guess.
    expect(await agent.refusal("memory_store", { fact: "Takes insulin", scope: "GLOBAL_USER" })).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );
  });

  test("the journal is closed", async () => {
    const { agent } = await scene("verifier");
    expect(await agent.refusal("memory_store", { fact: "Fixed the build", tier: "JOURNAL" })).toBe(
      "WRITE_AUTHORIZATION_DENIED",
    );
    expect(await agent.refusal("memory_search", { query: "build", tier: "JOURNAL" })).toBe(
      "CROSS_SCOPE_DENIED",
    );
  });
});
