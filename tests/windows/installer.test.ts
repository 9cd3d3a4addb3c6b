// It changes the system's registry and Start menu, so it runs only where VOUCHSAFE_INSTALLER names
// an installer: under Wine, and in CI.

import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { end, Laptop } from "../support/laptop.ts";

const INSTALLER = process.env.VOUCHSAFE_INSTALLER ?? "";
const LISTING = "HKLM\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Vouchsafe";
const FACT = "Deploys go out on Tuesdays.";

const isListed = () => spawnSync("reg", ["query", LISTING]).status === 0;

test.runIf(INSTALLER)("the installer installs, upgrades over a running bridge, and leaves", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", FACT);
  const folder = join(laptop.folder, "Program Files", "Vouchsafe");
  const [command, settings] = [join(folder, "vouchsafe.exe"), join(laptop.home, ".cursor/mcp.json")];
  const { env } = laptop;
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { env });
  // NSIS takes the rest of the line as the folder, without quotes.
  const install = () =>
    promisify(execFile)(INSTALLER, ["/S", `/D=${folder}`], { windowsVerbatimArguments: true });

  await install();
  expect(isListed()).toBe(true);
  const installed = readdirSync(folder);
  expect(installed).toEqual(expect.arrayContaining(["LICENSE-MIT", "THIRD-PARTY-NOTICES.txt"]));
  expect((await run(join(folder, "vouchsafe-desktop.exe"), "--version")).stdout).toContain("vouchsafe");
  await run(command, "connect", "cursor");
  const entry = JSON.parse(readFileSync(settings, "utf8")).mcpServers.vouchsafe;
  expect(entry.command).toBe(command);

  const ofAnotherInstallation = await Agent.connect(laptop, "coder");
  const bridge = async () => {
    const started = spawn(command, ["mcp"], { env });
    onTestFinished(() => end(started));
    started.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
    await once(started.stdout, "data");
    return started;
  };
  const beforeUpgrade = await bridge();
  await install();
  await expect.poll(() => beforeUpgrade.exitCode).toBe(1);
  expect(readdirSync(folder)).toEqual(installed);
  expect((await run(command, "search", "deploys")).stdout).toContain(FACT);

  const beforeLeaving = await bridge();
  // It goes on in a copy of itself.
  await run(join(folder, "uninstall.exe"), "/S");
  await expect.poll(isListed).toBe(false);
  await expect.poll(() => beforeLeaving.exitCode).toBe(1);
  expect([existsSync(folder), existsSync(settings)]).toEqual([false, false]);
  expect(await ofAnotherInstallation.recall("deploys")).toEqual([FACT]);
});
