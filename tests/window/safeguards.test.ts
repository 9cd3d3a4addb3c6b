// Nothing is decided by accident, and nothing happens to another fact that the owner was not told of.

import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { shelves, writeJsonl } from "./samples.ts";
import { strike } from "./strike.ts";

const ABOUT_DRINK = ["--subject", "drink", "--type", "PREFERENCE"];

describe.runIf(ON_LINUX)("The owner is told first", () => {
  test("a double click or a held Enter answers no dialog, and the focus outlives its opener", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await (await Agent.granted(laptop, "editor", "read-only")).recall("tea");
    await window.goTo("Activity");
    const opener = window.get("button", "Clear activity");
    await opener.counts(1);
    // Whatever the layout, the dialog's own button is then under the pointer.
    await window.evaluate(`document.styleSheets[0].insertRule(
      "dialog .danger { position: fixed; inset: 0; block-size: auto !important; inline-size: 100vw }")`);
    await opener.doubleClick();
    await window.dialog.counts(1);
    const held = `new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, repeat: true, bubbles: true })`;
    await window.dialog.evaluate(`found[0].dispatchEvent(${held})`);
    expect(await laptop.cli("agents", "activity")).toHaveLength(1);

    await window.finish("Clear activity");
    await window.shows("No agent has called yet");
    await expect.poll(() => window.evaluate("document.activeElement.closest('main') !== null")).toBe(true);
  });

  test("a preference from a project is kept to it by one key, and U undoes what the toast names", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "Sells tea.", "--project-id", "shop");
    await laptop.cli("add", "Posts weekly.", "--project-id", "blog");
    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await agent.store("Bills weekly.", { memory_type: "PREFERENCE", project_id: "shop" });
    await window.goTo("Review");
    await strike(window, "This will apply in every project", "p");
    await window.shows("Scope: shop.");
    await strike(window, "Bills weekly.", "a");
    await window.shows("Approved 1 fact. Scope: shop.");
    expect(await agent.recall("bills", { project_id: "blog" })).toEqual([]);

    await window.goTo("Projects");
    await window.press("Merge blog");
    await window.choose("Into", "shop");
    await window.finish("Merge");
    await window.goTo("Review");
    await window.hit("u");
    await expect.poll(() => agent.recall("sells", { project_id: "blog" })).toEqual([]);
    expect(await laptop.facts("candidate")).toEqual([]);
  });

  test("moving, restoring and adding name the fact that has the subject", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("retire", (await laptop.cli("add", "Drinks cocoa.", ...ABOUT_DRINK)).memory_id);
    await laptop.cli("add", "Drinks coffee.", ...ABOUT_DRINK);
    await laptop.cli("add", "Drinks tea.", ...ABOUT_DRINK, "--project-id", "shop");
    await window.memories.press(/Drinks tea/);
    await strike(window, "Drinks tea.", "s");
    await window.dialog.press(/^Personal/);
    await window.dialog.shows("This replaces 1 fact", "Drinks coffee.");
    await window.dialog.counts(1);
    await window.finish("Move and replace");
    expect(await laptop.facts()).toEqual(["Drinks tea."]);

    await window.press("Add memory");
    await window.fill("Fact", "Drinks water.");
    await window.choose("Type", "Preference");
    await window.fill("Subject", "drink");
    await window.dialog.press("Add memory");
    await window.dialog.shows("This replaces 1 fact", "Drinks tea.");
    await window.finish("Save and replace");
    await window.shows("Scope: Personal.");

    await window.choose("Filter by state", "History");
    await window.memories.press(/Drinks cocoa/);
    await strike(window, "Drinks cocoa.", "a");
    await window.dialog.shows("This withholds 1 fact", "Drinks water.");
    await window.finish("Cancel");
    expect(await laptop.facts()).toEqual(["Drinks water."]);
  });

  test("the editor asks before Escape loses text, reads Persian digits, and sets private", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "The rate is 500.", "--project-id", "shop");
    await window.details.press("Edit");
    await window.fill("Fact", "The rate is 600.");
    await window.hit(KEYS.escape);
    await window.dialog.shows("Discard what you typed?");
    await window.hit(KEYS.escape);
    expect(await window.get("textbox", "Fact").value()).toBe("The rate is 600.");
    await window.choose("Privacy", "Private");
    await window.choose("Shelf life", "For a set time");
    await window
      .get("textbox", "How long")
      .evaluate(`(found[0].value = "۱۴", found[0].dispatchEvent(new Event("input", { bubbles: true })))`);
    await window.finish("Save");
    await window.details.shows("The rate is 600.", "kept out of shared files", "14 days");
    await window.memories.select("[aria-label=Private]").counts(1);

    await window.details.press("Make shareable");
    await expect.poll(() => laptop.cli("search", "rate")).toMatchObject([{ private: false }]);
    await window.details.press("Edit");
    await window.type("!");
    await window.hit(KEYS.escape);
    await window.finish("Discard");
    expect(await laptop.facts()).toEqual(["The rate is 600."]);
  });

  test("a long import hides no proposal, and is counted and selected whole", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await (await Agent.granted(laptop, "editor", "delegated-candidate")).store("Likes tabs.");
    await laptop.cli("import", writeJsonl(laptop, shelves(1200)));
    await window.goTo("Review");
    await window.details.shows("Likes tabs.");
    await window.queue.shows("1,200");
    await window.queue.press(/^facts\.jsonl/);
    await window.details.shows("Approve (1,200)");
    await window.hit("g");
    await window.details.shows("1,200 selected");
  });
});
