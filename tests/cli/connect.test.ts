import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { CLI, Laptop, ON_WINDOWS } from "../support/laptop.ts";

const CLIENTS = "claude-code claude-desktop cursor vscode codex gemini windsurf zed opencode cline".split(
  " ",
);
const FACT = "I prefer short answers.";

async function laptopWithAFact() {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", FACT);
  return laptop;
}

function cursorsEntry(laptop: Laptop): { command: string; args: string[] } {
  return JSON.parse(readFileSync(join(laptop.home, ".cursor/mcp.json"), "utf8")).mcpServers.vouchsafe;
}

async function recallAsCursor(laptop: Laptop) {
  return (await Agent.fromEntry(laptop, cursorsEntry(laptop))).recall("answers");
}

/** Puts a copy of the command in a folder under the home folder. */
function install(laptop: Laptop, folder: string) {
  const program = laptop.write(`${folder}/vouchsafe`, "");
  rmSync(program);
  copyFileSync(CLI, program);
  return program;
}

function link(laptop: Laptop, name: string, target: string) {
  const path = join(laptop.home, name);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  symlinkSync(target, path);
  return path;
}

function connectCursor(laptop: Laptop, program: string, env: Record<string, string> = {}) {
  execFileSync(program, ["connect", "cursor"], { env: { ...laptop.env, ...env }, cwd: laptop.home });
}

// On Windows these would reach the real profile's folders.
describe.skipIf(ON_WINDOWS)("connect", () => {
  test("every client is connected at its level, starts a working bridge, and is disconnected", async () => {
    const laptop = await laptopWithAFact();
    for (const client of CLIENTS) {
      const { changed } = await laptop.cli("connect", client, "--level", "Can propose");
      expect(readFileSync(changed[0].file, "utf8")).not.toContain("${");
      expect(await laptop.cli("connect", client, "--test")).toEqual({
        agent_id: client,
        write_profile: "delegated-candidate",
        tools: 5,
        facts: 1,
      });
      await laptop.cli("disconnect", client);
      expect(readFileSync(changed[0].file, "utf8")).not.toContain("vouchsafe");
    }
    expect(await laptop.cli("connect")).toMatchObject(
      CLIENTS.map((client) => ({ client, standing: { kind: "not_connected" } })),
    );
  });

  test("connecting without a level leaves the rights as they are", async () => {
    const laptop = await Laptop.named("desk");
    expect((await laptop.run("connect", "zed")).stdout).toContain('Zed is connected, as "Read only".');
    await laptop.cli("agents", "grant", "zed", "none", "--hide-personal");
    expect((await laptop.run("connect", "zed")).stdout).toContain('already connected, as "No access".');
    await laptop.cli("connect", "zed", "--level", "verifier");
    expect(await laptop.cli("agents", "list")).toMatchObject([
      { agent_id: "zed", write_profile: "verifier", hide_personal: true },
    ]);
  });

  test("an agent's shell cannot connect itself", async () => {
    const laptop = await Laptop.bare();
    await laptop.cli("init", "--keystore", "file");
    const refusal = await laptop.failure("connect", "cursor", "--level", "verifier");
    expect(refusal.error_code).toBe("OWNER_REQUIRED");
  });

  test.each(["VOUCHSAFE_HOME", "XDG_DATA_HOME"])(
    "the entry finds the vault and its service without %s",
    async (variable) => {
      const laptop = await Laptop.bare();
      delete laptop.env.VOUCHSAFE_HOME;
      laptop.env[variable] = join(laptop.folder, "elsewhere");
      await laptop.cli("init", "--allow-scripts", "--keystore", "file");
      await laptop.cli("add", FACT);
      await laptop.cli("connect", "cursor");
      await laptop.startService();
      expect(await recallAsCursor(laptop)).toEqual([FACT]);

      const { command, args } = cursorsEntry(laptop);
      const status = execFileSync(command, ["sync", "status", "--json", ...args.slice(1, 3)], {
        env: { HOME: laptop.home },
      });
      expect(JSON.parse(String(status)).running).toBe(true);
    },
  );

  test("a link to a dotfile stays a link, and the backup is private", async () => {
    const laptop = await laptopWithAFact();
    const real = laptop.write("dotfiles/mcp.json", '{ "token": "abc" }');
    const path = link(laptop, ".cursor/mcp.json", "../dotfiles/mcp.json");
    const { changed } = await laptop.cli("connect", "cursor");
    expect(lstatSync(path).isSymbolicLink()).toBe(true);
    expect(readFileSync(real, "utf8")).toContain("vouchsafe");
    expect(dirname(changed[0].backup)).toBe(dirname(path));
    expect(statSync(changed[0].backup).mode & 0o077).toBe(0);
  });

  test.each([
    ["a link to it", "bin/vouchsafe", (version: string) => `../app/${version}/vouchsafe`, "./bin/vouchsafe"],
    ["a link on the PATH", "bin/vouchsafe", (version: string) => `../app/${version}/vouchsafe`, "vouchsafe"],
    ["a link to its folder", "in-use", (version: string) => `app/${version}`, "in-use/vouchsafe"],
    ["its real path", "app/current", (version: string) => version, "app/1.0/vouchsafe"],
  ])("connected through %s, it outlives an upgrade", async (_, name, target, typed) => {
    const laptop = await laptopWithAFact();
    install(laptop, "app/1.0");
    link(laptop, name, target("1.0"));
    connectCursor(laptop, typed, typed === "vouchsafe" ? { PATH: join(laptop.home, "bin") } : {});

    renameSync(join(laptop.home, "app/1.0"), join(laptop.home, "app/1.1"));
    link(laptop, name, target("1.1"));
    expect(await recallAsCursor(laptop)).toEqual([FACT]);
  });

  test("connected from Homebrew's Cellar, in any prefix, it outlives an upgrade", async () => {
    const laptop = await laptopWithAFact();
    const kegs = join(laptop.home, "brew/Cellar/vouchsafe");
    link(laptop, "brew/opt/vouchsafe", join(kegs, "1.0"));
    connectCursor(laptop, install(laptop, "brew/Cellar/vouchsafe/1.0/bin"));

    renameSync(join(kegs, "1.0"), join(kegs, "1.1"));
    link(laptop, "brew/opt/vouchsafe", join(kegs, "1.1"));
    expect(await recallAsCursor(laptop)).toEqual([FACT]);
  });

  test("connected from an AppImage, it outlives the mount and the image's name", async () => {
    const laptop = await laptopWithAFact();
    const mount = join(laptop.home, ".mount_Vouch1");
    const image = { APPDIR: mount, APPIMAGE: join(laptop.home, "Vouchsafe-1.0.AppImage") };
    await laptop.cli("connect", "cursor");
    // As in the terminal of an editor that is itself an AppImage.
    const inside = install(laptop, ".mount_Vouch1/usr/bin");
    connectCursor(laptop, CLI, image);
    expect(cursorsEntry(laptop).command).toBe(CLI);

    connectCursor(laptop, inside, image);
    rmSync(mount, { recursive: true });
    expect(await recallAsCursor(laptop)).toEqual([FACT]);
  });

  test("an installed hook runs in a shell, whatever its paths hold", async () => {
    const laptop = await Laptop.bare();
    laptop.env.VOUCHSAFE_HOME = join(laptop.home, `Zoë's "vault" $HOME; (1) \\`);
    await laptop.cli("init", "--allow-scripts", "--keystore", "file");
    await laptop.cli("add", FACT, "--type", "PREFERENCE");
    const program = link(laptop, "My Apps/vouchsafe", CLI);
    execFileSync(program, ["connect", "claude-code", "--hooks"], { env: laptop.env });

    const settings = () => JSON.parse(readFileSync(join(laptop.home, ".claude/settings.json"), "utf8"));
    const answer = execFileSync("/bin/sh", ["-c", settings().hooks.SessionStart[0].hooks[0].command], {
      env: { HOME: laptop.home },
      input: JSON.stringify({ hook_event_name: "SessionStart", cwd: laptop.home }),
    });
    expect(JSON.parse(String(answer)).hookSpecificOutput.additionalContext).toContain(FACT);
    await laptop.cli("disconnect", "claude-code");
    expect(settings()).toEqual({});
  });

  test("the test says why an entry does not start", async () => {
    const laptop = await Laptop.named("desk");
    const whyNot = async (entry?: object) => {
      laptop.write(".cursor/mcp.json", JSON.stringify({ mcpServers: { vouchsafe: entry } }));
      return (await laptop.failure("connect", "cursor", "--test")).message;
    };
    const notAFolder = laptop.write("file", "");
    expect(await whyNot()).toContain("Cursor is not connected");
    expect(await whyNot({ command: CLI, disabled: true })).toContain("switched off");
    expect(await whyNot({ command: join(laptop.home, "gone") })).toContain("cannot be run");
    expect(await whyNot({ command: CLI, args: ["mcp", "--typo"] })).toContain("--typo");
    expect(await whyNot({ command: CLI, args: ["mcp", "--home", notAFolder] })).toContain("not a folder");
  });

  test("the snippet for another client starts the bridge under that client's own name", async () => {
    const laptop = await laptopWithAFact();
    const { mcpServers } = JSON.parse((await laptop.run("connect", "--print")).stdout);
    const agent = await Agent.fromEntry(laptop, mcpServers.vouchsafe, "goose");
    expect(await agent.status()).toMatchObject({ agent_id: "goose", counts: { current: 1 } });
  });
});
