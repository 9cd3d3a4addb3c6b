// The npm package, the plugin and the bundle, of the real command, and used outside the checkout.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { packBundle } from "../../scripts/package/bundle.js";
import { NOTICES } from "../../scripts/package/notices.js";
import { listNpmPackage, packNpm } from "../../scripts/package/npm.js";
import { type Release, releaseOf, setCommandAside } from "../../scripts/package/release.js";
import { filesIn } from "../../scripts/package/staging.js";
import { Agent } from "../support/agent.ts";
import { CLI, end, Laptop, ON_LINUX, ON_WINDOWS } from "../support/laptop.ts";

const FACT = "I like answers of three lines at most.";
const SYSTEM = `${process.platform}-${process.arch}`;

const jsonIn = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

/** With its vault in the usual place, where a plugin or a bundle looks for it. */
async function newLaptop() {
  const laptop = await Laptop.bare();
  delete laptop.env.VOUCHSAFE_HOME;
  const { home } = await laptop.cli("init", "--allow-scripts", "--keystore", "file");
  await laptop.cli("add", FACT, "--type", "PREFERENCE");
  return { laptop, copy: join(home, "bin/vouchsafe") };
}

/** What a hook gives, with no Node to be found. */
function hookAnswer(laptop: Laptop, [program, ...args]: string[], event: object) {
  const input = JSON.stringify({ session_id: "one", cwd: laptop.home, ...event });
  const env = { HOME: laptop.home, PATH: "/usr/bin:/bin" };
  return execFileSync(program, args, { input, env, encoding: "utf8" });
}

describe.skipIf(ON_WINDOWS)("the packages of the command", () => {
  let [folder, plugin, tarball] = ["", "", ""];
  let release: Release;

  beforeAll(() => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "vs-packages-")));
    plugin = join(folder, "the plugin's folder");
    setCommandAside({ programs: dirname(CLI), into: folder }, join(folder, "commands"));
    release = releaseOf(join(folder, "commands"), folder, "owner/name");
    // A debug build is large, and only its packing is slow.
    execFileSync("strip", [join(release.commands[0].folder, "vouchsafe")]);
    vi.stubEnv("npm_config_cache", join(folder, "cache"));
    tarball = packNpm(release, plugin);
  }, 600_000);

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  function install(laptop: Laptop, prefix: string) {
    const flags = ["--global", "--offline", "--ignore-scripts", "--prefix", join(laptop.home, prefix)];
    execFileSync("npm", ["install", ...flags, tarball], { env: laptop.env, cwd: laptop.home });
    return join(laptop.home, prefix, "bin/vouchsafe");
  }

  test("from npm it runs the main job, follows an upgrade, and outlives Node's folder", async () => {
    const { laptop, copy } = await newLaptop();
    const command = install(laptop, ".nvm/v20");
    const run = (...args: string[]) => spawnSync(command, args, { env: laptop.env, encoding: "utf8" });
    expect(run("connect", "claude-code", "--level", "can-propose").status).toBe(0);
    const entry = jsonIn(laptop.home, ".claude.json").mcpServers.vouchsafe;
    expect(entry.command).toBe(copy);
    const agent = await Agent.fromEntry(laptop, entry);
    const { memory_id } = await agent.store("Deploys go out on Tuesdays.");
    expect(await agent.recall("deploys")).toEqual([]);
    expect(run("approve", memory_id).status).toBe(0);
    expect(await agent.recall("deploys")).toHaveLength(1);
    expect(run("aprove")).toMatchObject({ status: 2, stderr: expect.stringContaining("approve") });

    // No command of the user's follows the upgrade: the next bridge finds it.
    const installed = join(dirname(realpathSync(command)), "programs", SYSTEM, "vouchsafe");
    appendFileSync(installed, "upgraded");
    const { pid } = (await Agent.fromEntry(laptop, entry)).transport;
    expect(statSync(ON_LINUX ? `/proc/${pid}/exe` : copy).size).toBe(statSync(installed).size);

    const service = spawn(command, ["serve", ...laptop.networkFlags], { env: laptop.env, stdio: "ignore" });
    onTestFinished(() => end(service));
    await laptop.serviceRuns();
    service.kill();
    expect(await once(service, "exit")).toEqual([0, null]);
    expect((await laptop.cli("sync", "status")).running).toBe(false);

    rmSync(join(laptop.home, ".nvm"), { recursive: true });
    expect(await (await Agent.fromEntry(laptop, entry)).recall("deploys")).toHaveLength(1);
    const [hook] = jsonIn(laptop.home, ".claude/settings.json").hooks.SessionStart[0].hooks;
    const start = { hook_event_name: "SessionStart" };
    expect(hookAnswer(laptop, ["/bin/sh", "-c", hook.command], start)).toContain(FACT);
  });

  test("the plugin gives facts and records turns, and leaves both to Connect while that is there", async () => {
    const { laptop } = await newLaptop();
    await laptop.cli("agents", "grant", "claude-code", "can-propose", "--journal");
    const started = ({ command, args }: { command: string; args: string[] }) => ({
      command: command.replace("${CLAUDE_PLUGIN_ROOT}", plugin),
      args,
    });
    const { hooks } = jsonIn(plugin, "hooks/hooks.json");
    const server = started(jsonIn(plugin, ".mcp.json").mcpServers.vouchsafe);
    async function converse(session_id: string) {
      const send = (hook_event_name: string, fields = {}) => {
        const { command, args } = started(hooks[hook_event_name][0].hooks[0]);
        return hookAnswer(laptop, [command, ...args], { hook_event_name, session_id, ...fields });
      };
      const given = send("SessionStart");
      send("UserPromptSubmit", { prompt: `Rename the ${session_id} module, and mend its tests.` });
      const { client } = await Agent.fromEntry(laptop, server);
      return {
        isGiven: given.includes(FACT),
        tools: (await client.listTools()).tools.length,
        isInstructed: Boolean(client.getInstructions()),
        turns: (await laptop.cli("journal", "list")).length,
      };
    }

    expect(await converse("first")).toEqual({ isGiven: true, tools: 5, isInstructed: true, turns: 1 });
    await laptop.cli("connect", "claude-code");
    expect(await converse("second")).toEqual({ isGiven: false, tools: 0, isInstructed: false, turns: 1 });

    const moments = (all: object) =>
      JSON.stringify(all, [...Object.keys(all), "matcher", "hooks", "timeout"]);
    expect(moments(hooks)).toBe(moments(jsonIn(laptop.home, ".claude/settings.json").hooks));

    laptop.write(".claude/settings.json", '{"enabledPlugins": {"vouchsafe@vouchsafe": true}}');
    expect((await laptop.run("disconnect", "claude-code")).stdout).toContain("claude plugin uninstall");
    expect((await laptop.run("connect")).stdout).toMatch(/claude-code +has the plugin/);
    expect(await converse("third")).toEqual({ isGiven: true, tools: 5, isInstructed: true, turns: 2 });
  });

  test("the bundle serves facts, even if it is unpacked without its modes", async () => {
    const { laptop } = await newLaptop();
    const extensionPath = join(laptop.home, "Claude Extensions/vouchsafe");
    // Compressing the command once more would take ten seconds, so a script leads to it.
    const small = join(laptop.home, "command");
    cpSync(join(release.commands[0].folder, NOTICES), join(small, NOTICES));
    laptop.write("command/vouchsafe", `#!/bin/sh\nexec '${CLI}' "$@"\n`);
    const mcpbPath = packBundle({ ...release, commands: [{ ...release.commands[0], folder: small }] });
    await unpackExtension({ mcpbPath, outputDir: extensionPath, silent: true });
    for (const name of filesIn(extensionPath)) chmodSync(join(extensionPath, name), 0o600);
    const manifest = jsonIn(extensionPath, "manifest.json");
    const options = { manifest, extensionPath, systemDirs: {}, userConfig: {}, pathSeparator: "/" };
    const { command, args = [] } = (await getMcpConfigForManifest(options))!;
    expect(await (await Agent.fromEntry(laptop, { command, args })).recall("answers")).toEqual([FACT]);
    expect(await laptop.cli("agents", "list")).toMatchObject([{ agent_id: "claude-desktop" }]);

    await laptop.cli("connect", "claude-desktop");
    const { client } = await Agent.fromEntry(laptop, { command, args });
    expect((await client.listTools()).tools).toEqual([]);
  });

  test("the listings lead to the package, which has no scripts or dependencies", () => {
    const [marketplace, server] = listNpmPackage(release).map((path) => jsonIn(path));
    const { name, version, mcpName, ...rest } = jsonIn(plugin, "package.json");
    expect(marketplace.plugins).toMatchObject([{ source: { package: name, version } }]);
    expect(server).toMatchObject({ name: mcpName, packages: [{ identifier: name, version }] });
    expect(Object.keys(rest).filter((key) => /scripts|dependencies/i.test(key))).toEqual([]);
    const packed = execFileSync("tar", ["-tf", tarball], { encoding: "utf8" }).trim().split("\n");
    expect(packed.sort()).toEqual(filesIn(plugin).map((file) => `package/${file}`));
  });
});
