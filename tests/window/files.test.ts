import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

describe.runIf(ON_LINUX)("Files", () => {
  test("the mirror is turned on, asks about a deletion and a missing folder, and offers to forget", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    for (const fact of ["I keep bees.", "My locker is zqxjvk."]) await laptop.cli("add", fact);
    const page = join(laptop.home, "mirror", "knowledge", "people.md");
    await window.goTo("Files");
    const mirror = window.get("region", "Markdown mirror");
    await mirror.press("Turn on");
    await window.dialog.fill("Folder", "mirror");
    await window.dialog.press("Turn on");
    await window.dialog.shows("Give the full path");
    await window.dialog.fill("Folder", "~/mirror");
    await window.finish("Turn on");
    await mirror.shows("2 facts. Edits wait in Review.");

    writeFileSync(page, readFileSync(page, "utf8").replace(/.*zqxjvk.*\n/, ""));
    await window.goTo("Home");
    await window.shows("Changes to the Markdown mirror wait");
    await window.press("Open Review");
    await window.press("Decide");
    await window.dialog.shows("My locker is zqxjvk.");
    expect(await laptop.facts()).toHaveLength(2);
    await window.finish("Retire");
    await window.press("Forget or keep");
    await window.dialog.get("radio", "Forget for good").click();
    await window.finish("Forget for good");
    expect(await laptop.facts("all")).toEqual(["I keep bees."]);

    await window.goTo("Files");
    rmSync(join(laptop.home, "mirror"), { recursive: true });
    await mirror.press("Write the files again");
    await mirror.get("button", "Write the files again").counts(0);
    expect(readFileSync(page, "utf8")).toContain("I keep bees.");
  });

  test("Review names the rule file that a proposal would enter, and an export follows its name", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const rules = laptop.write("garden/AGENTS.md", "");
    await laptop.cli("rules", "write", rules, "--project-id", "garden");
    await laptop.cli(
      "import",
      laptop.write("rows.jsonl", '{"fact": "The day rate is 500."}'),
      "--project-id",
      "garden",
    );
    await window.goTo("Review");
    await window.details.shows("a file that others may see", rules);

    await window.goTo("Files");
    await window.press("Export");
    await window.dialog.fill("Save as", "~/mem.csv");
    await window.finish("Export");
    expect(readFileSync(join(laptop.home, "mem.csv"), "utf8")).toContain('"fact","topic"');
  });

  test("a project's switch keeps its rule file, and a backup goes out and comes in", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const rules = laptop.write("garden/CLAUDE.md", "Mine.\n");
    execFileSync("git", ["init", "--quiet"], { cwd: dirname(rules), env: laptop.env });
    await laptop.cli("add", "It builds with make.", "--project-id", dirname(rules));
    const wasps = await laptop.cli("add", "I keep wasps.");
    await window.goTo("Files");
    await window.get("switch", "garden").click();
    expect(await window.dialog.get("textbox", "File").value()).toBe(rules);
    await window.dialog.shows("It gets this fact.", "It builds with make.");
    expect(readFileSync(rules, "utf8")).toBe("Mine.\n");
    await window.finish("Keep up to date");
    expect(readFileSync(rules, "utf8")).toContain("- It builds with make.");
    await window.get("switch", "garden").click();
    await expect.poll(() => readFileSync(rules, "utf8")).toBe("Mine.\n");

    await window.press("Back up");
    await window.dialog.fill("File", "~/backup");
    await window.finish("Back up");
    await window.press("Back up");
    await window.dialog.fill("File", "~/backup");
    await window.dialog.press("Back up");
    await window.dialog.shows("An earlier backup is at");
    await window.finish("Replace it");
    const other = await Laptop.named("Home laptop");
    await other.cli("backup", "restore", join(laptop.home, "backup"));
    await other.cli("add", "I keep bees.");
    await other.cli("forget", wasps.memory_id, "--yes");
    await other.cli("backup", "create", join(laptop.home, "backup"));
    await window.press("Restore");
    await window.dialog.fill("File", "~/backup");
    await window.dialog.press("Next");
    await window.dialog.shows("erased here for good", "I keep wasps.");
    await window.dialog.press("Erase and restore");
    await window.dialog.shows("Memories restored 1", "Already here 1");
    await window.finish("Done");
    expect(await laptop.facts()).toEqual(["I keep bees.", "It builds with make."]);

    await window.press(/^Restore the backup of/);
    await window.dialog.shows("holds 1 memory");
    await window.dialog.press("Restore");
    await window.dialog.shows("Already here 1");
  });
});
