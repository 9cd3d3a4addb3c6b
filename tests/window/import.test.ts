import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { strike } from "./strike.ts";

describe.runIf(ON_LINUX)("Import and export", () => {
  test("pasted text is previewed with advice, imported, exported and undone", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const { dialog } = window;
    await window.press("Import");
    await dialog.get("radio", "Pasted text").click();
    await dialog.fill(
      "Text to import",
      ["fact;date", "We decided on Postgres.;", "Likes tea.;01/02/2024"].join(KEYS.enter),
    );
    await dialog.press("Check text");
    await dialog.shows("Found 1 new fact", "We decided on Postgres.", "without its reason", "1 left out");
    await dialog.choose("Dates such as 01/02/2024", "Day first: 1 February");
    await dialog.shows("Found 2 new facts");
    expect(await laptop.facts("all")).toEqual([]);

    await dialog.press("Import 2 facts");
    await dialog.shows("Personal: 2");
    await dialog.press("Undo");
    await dialog.press("Take back 2");
    await dialog.shows("Took back 2 memories.");
    expect(await laptop.facts("all")).toEqual([]);
    await dialog.press("Check text");
    await dialog.press("Import 2 facts");
    await window.finish("Go to Review");
    await window.details.shows("Likes tea.");

    const out = laptop.write("out.csv", "Precious");
    await window.goTo("Files");
    await window.press("Export");
    await dialog.get("radio", "CSV").click();
    await dialog.choose("Memories", "All, in any state");
    await dialog.fill("Save as", out);
    await dialog.press("Export");
    await dialog.shows("already there");
    expect(readFileSync(out, "utf8")).toBe("Precious");
    await window.finish("Replace the file");
    expect(readFileSync(out, "utf8")).toMatch(/Likes tea\..*2024-02-01/);

    await window.press("Import");
    await dialog.select("summary").click();
    await laptop.cli("add", "Likes tea.");
    await dialog.get("button", "Undo").doubleClick();
    await dialog.shows("Will be erased", "We decided on Postgres.", "changed them since: 1");
    expect(await laptop.facts("all")).toHaveLength(2);
    await dialog.press("Take back 1");
    await expect.poll(() => laptop.facts("all")).toEqual(["Likes tea."]);
  });

  test("a long import shows its progress, and stopping it leaves nothing", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const file = laptop.write(
      "many.txt",
      Array.from({ length: 10_000 }, (_, n) => `Fact ${String(n)}.\n`).join(""),
    );
    await window.press("Import");
    await window.fill("Or type a path", file + KEYS.enter);
    await window.press("Import 10,000 facts");
    await expect.poll(() => laptop.cli("import", "--history")).toHaveLength(1);
    await window.dialog.shows("Importing…", "%");
    await window.press("Stop");
    await window.dialog.shows("Stopped. Nothing was added.");
    expect(await laptop.facts("all")).toEqual([]);
  });

  test("keys alone lead past waiting proposals to an import, whose likenesses show while it is selected", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "Always use Python 3.12 here.");
    await (await Agent.granted(laptop, "editor", "delegated-candidate")).store("Likes tabs.");
    const file = laptop.write("notes.md", "# Rules\n\n- Always use Python 3.13 here.\n- Keep it short.\n");
    await window.press("Import");
    await window.fill("Or type a path", file);
    for (const button of ["Check files", "Import 2 facts", "Go to Review"]) {
      await window.dialog.select(".primary[aria-disabled=false]").shows(button);
      await window.hit(KEYS.control, KEYS.enter);
    }
    await window.dialog.counts(0);
    await strike(window, "Always use Python 3.13 here.", "g");
    await window.details.shows("2 selected");
    await expect.poll(() => window.details.select("del").texts()).toEqual([expect.stringContaining("12")]);
  });
});
