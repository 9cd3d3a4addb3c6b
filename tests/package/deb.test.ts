// A real .deb of the debug programs, unpacked outside the checkout and used from there.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { isDebian } from "../../scripts/lib/system-packages.js";
import { packDeb } from "../../scripts/package/deb.js";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { Laptop, TARGET } from "../support/laptop.ts";
import { Shell } from "../support/shell.ts";
import { AppWindow } from "../support/window.ts";

// Before the helpers load, so that all of them start the unpacked programs.
const FOLDER = await vi.hoisted(async () => {
  const [fs, os] = [await import("node:fs"), await import("node:os")];
  const folder = `${fs.realpathSync(os.tmpdir())}/vs-deb-${crypto.randomUUID()}`;
  vi.stubEnv("VOUCHSAFE_PROGRAMS", `${folder}/usr/bin`);
  return folder;
});
const JOB = { programs: join(TARGET, "debug"), into: FOLDER, quick: true };
const FACT = "Deploys go out on Tuesdays.";

const outputOf = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: FOLDER, encoding: "utf8" });
const shared = (name: string) => readFileSync(join(FOLDER, "usr/share", name));
const entryKey = (key: string) =>
  new RegExp(`^${key}=(.*)$`, "m").exec(String(shared("applications/vouchsafe-desktop.desktop")))?.[1];

describe.runIf(isDebian())("the Debian package", () => {
  let deb: string;
  const unpack = () => outputOf("dpkg-deb", "--raw-extract", deb, FOLDER);

  beforeAll(() => {
    mkdirSync(FOLDER);
    deb = packDeb(JOB);
    unpack();
  }, 600_000);

  afterAll(() => rmSync(FOLDER, { recursive: true, force: true }));

  test("it runs the main job, and an agent stays connected across an upgrade", async () => {
    const laptop = await Laptop.named("Work laptop");
    await laptop.cli("connect", "cursor", "--level", "delegated-candidate");
    const entry = JSON.parse(readFileSync(join(laptop.home, ".cursor/mcp.json"), "utf8")).mcpServers
      .vouchsafe;
    expect(entry.command).toBe(join(FOLDER, "usr/bin/vouchsafe"));
    const agent = await Agent.fromEntry(laptop, entry);
    await agent.store(FACT);
    expect(await agent.recall("deploys")).toEqual([]);

    const desktop = await Desktop.on(laptop);
    const shell = await Shell.on(desktop, { tray: false });
    const window = await AppWindow.open(laptop, desktop);
    await shell.opens();
    const [id] = await shell.windows();
    expect(await desktop.run("xprop", "-id", id, "WM_CLASS")).toContain(`"${entryKey("StartupWMClass")}"`);
    await window.goTo("Review");
    await window.details.press("Approve");
    await window.shows("Nothing to review");

    // As dpkg does, this puts new files in the place of those that are running.
    rmSync(join(FOLDER, "usr"), { recursive: true });
    rmSync(join(FOLDER, "DEBIAN"), { recursive: true });
    unpack();
    expect(await agent.recall("deploys")).toEqual([FACT]);
    expect(await (await Agent.fromEntry(laptop, entry)).recall("deploys")).toEqual([FACT]);
  });

  test("it asks for the libraries that it links, and recommends the tray's", () => {
    const field = (name: string) => outputOf("dpkg-deb", "--field", deb, name);
    expect(field("Depends")).toMatch(/libc6 \(>= 2\.\d+\).*libgtk-3-0.*libwebkit2gtk-4\.1-0 \(>= /);
    expect(field("Recommends")).toContain("libayatana-appindicator3-1");
    expect(`vouchsafe ${field("Version").replace("~", "-")}`).toBe(
      outputOf("usr/bin/vouchsafe", "--version"),
    );
  });

  test("it asks for a C library that can read the command's packed relocations", () => {
    const isPacked = outputOf("readelf", "--dynamic", "usr/bin/vouchsafe").includes("RELR");
    const minor = /libc6 \(>= 2\.(\d+)/.exec(outputOf("dpkg-deb", "--field", deb, "Depends"))?.[1];
    expect(Number(minor)).toBeGreaterThanOrEqual(isPacked ? 36 : 34);
  });

  test("its files are root's, readable by all, and match their checksums", () => {
    const listed = outputOf("dpkg-deb", "--contents", deb).trim().split("\n");
    const odd = listed.filter((line) => !/^(drwxr-xr-x|-rw-r--r--) root\/root/.test(line));
    expect(odd).toEqual([
      expect.stringMatching(/^-rwxr-xr-x root\/root .*bin\/vouchsafe$/),
      expect.stringMatching(/^-rwxr-xr-x root\/root .*bin\/vouchsafe-desktop$/),
    ]);
    const checked = outputOf("md5sum", "--check", "DEBIAN/md5sums").trim().split("\n");
    expect(checked).toHaveLength(listed.filter((line) => line.startsWith("-")).length);
  });

  test("its desktop entry is valid, and finds its program and its icons", () => {
    const entry = join(FOLDER, "usr/share/applications/vouchsafe-desktop.desktop");
    expect(spawnSync("desktop-file-validate", [entry], { encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(outputOf(`usr/bin/${entryKey("Exec")}`, "--version")).toMatch(/^vouchsafe-desktop \d/);
    for (const side of [16, 48, 256]) {
      const png = shared(`icons/hicolor/${side}x${side}/apps/${entryKey("Icon")}.png`);
      expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([side, side]);
    }
  });

  test.each([
    ["bash-completion/completions/vouchsafe", "complete -F _vouchsafe"],
    ["zsh/vendor-completions/_vouchsafe", "#compdef vouchsafe"],
    ["fish/vendor_completions.d/vouchsafe.fish", "complete -c vouchsafe"],
    ["man/man1/vouchsafe.1.gz", ".TH VOUCHSAFE 1"],
    ["man/man1/vouchsafe-desktop.1.gz", ".TH VOUCHSAFE\\-DESKTOP 1"],
    ["doc/vouchsafe/docs/cli.md", "# The command line"],
    ["doc/vouchsafe/copyright", "Permission is hereby granted"],
    ["doc/vouchsafe/THIRD-PARTY-NOTICES.txt.gz", "SIL OPEN FONT LICENSE"],
    ["doc/vouchsafe/THIRD-PARTY-NOTICES.txt.gz", "\nautomerge "],
  ])("%s holds %j", (name, text) => {
    expect(String(name.endsWith(".gz") ? gunzipSync(shared(name)) : shared(name))).toContain(text);
  });

  test("its command links nothing of the window's", () => {
    expect(outputOf("ldd", "usr/bin/vouchsafe")).not.toMatch(/webkit|gtk|dbus|ssl/);
  });
});
