import { describe, expect, test } from "vitest";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { shelves, writeJsonl } from "./samples.ts";

describe.runIf(ON_LINUX)("Memories", () => {
  test("a memory is added, edited, marked stale, retired, restored and forgotten", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const { details } = window;
    await window.press("Write a fact");
    await window.fill("Fact", "Releases are built with npm.");
    await window.choose("Scope", "Workflow");
    await window.choose("Project", "Another project…");
    await window.fill("Project's folder or git remote", "example.org/shop/storefront");
    await window.fill("Workflow", "release");
    await window.choose("Type", "Decision");
    await window.choose("Shelf life", "For a set time");
    await window.fill("Subject", "package manager");
    await window.fill("Topic", "Tooling");
    await window.fill("Tags", "build, node");
    await window.finish("Add memory");
    await details.shows("Releases are built with npm.", "storefront › release", "runs out in 30 days");
    const fields = {
      scope: { scope: "WORKFLOW", project_id: "example.org/shop/storefront", workflow_id: "release" },
      memory_type: "DECISION_RATIONALE",
      freshness_policy: { kind: "ttl", ttl_seconds: 30 * 86_400 },
      subject: "package manager",
      topic: "Tooling",
      tags: ["build", "node"],
    };
    expect(await laptop.cli("list")).toMatchObject([fields]);

    await details.press("Edit");
    await window.fill("Fact", "Releases are built with pnpm.");
    await window.finish("Save");
    await details.get("region", "It replaced").shows("Releases are built with npm.");
    expect(await laptop.cli("list")).toMatchObject([{ ...fields, fact: "Releases are built with pnpm." }]);
    await details.get("region", "It replaced").press("Open");
    await details.get("region", "Replaced by").press("Open");

    await details.press("Mark stale");
    await details.shows("It was marked stale");
    await details.press("Still true");
    await details.shows("Confirmed by you");
    await details.press("Retire");
    await window.memories.counts(0);
    await details.press("Restore");
    await window.memories.counts(1);
    await expect
      .poll(() => details.get("region", "History").text())
      .toMatch(/Restored by you.*Retired.*Confirmed.*Marked stale.*Added by you on Work laptop/);

    await details.press("Forget");
    await window.finish("Cancel");
    expect(await laptop.facts("all")).toHaveLength(2);
    await details.press("Forget");
    await window.get("checkbox", "Also erase what it replaced (1 memory)").click();
    await window.finish("Forget for good");
    await window.shows("One memory for all your agents");
    expect(await laptop.facts("all")).toEqual([]);
  });

  test("search finds words as they are typed, and filters and paging narrow the list", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("import", writeJsonl(laptop, shelves(110)), "--approve");
    await laptop.cli("add", "Invoices are kept in PostgreSQL.", "--project-id", "billing");
    await laptop.cli("add", "Prefers PostgreSQL to MySQL.", "--type", "PREFERENCE");
    await window.memories.counts(100);
    await window.press("Show more");
    await window.memories.counts(112);

    await window.fill("Search memories", "postgr");
    await window.memories.counts(2);
    await window.choose("Filter by scope", "In billing");
    await window.memories.counts(1);
    await window.details.shows("Invoices are kept");
    await window.choose("Filter by scope", "Personal");
    await window.details.shows("Prefers PostgreSQL");
    await window.choose("Filter by type", "Rule");
    await window.shows("No memory matches");
    await window.press("Look everywhere");
    await window.memories.counts(2);
    await window.choose("Filter by state", "Stale");
    await window.shows("No memory matches");
  });

  test("a change from elsewhere keeps the selection and the form, and is never overwritten", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const { memory_id } = await laptop.cli("add", "Lunch is at noon.");
    await window.details.press("Edit");
    await window.fill("Fact", "Lunch is at one.");
    await laptop.cli("mark-stale", memory_id);
    await laptop.cli("add", "Tea is at four.");
    await window.shows("Tea is at four.", "It was marked stale");

    await window.dialog.press("Save");
    await window.get("alert").shows("changed after it was shown");
    expect(await window.get("textbox", "Fact").value()).toBe("Lunch is at one.");
    await window.hit(KEYS.escape);
    await window.details.shows("Lunch is at noon.");
  });

  test("a fact full of HTML stays text, with its line breaks", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const fact = `<img src=x onerror="document.title='run'">\n<a href="#top"><b>bold</b></a> &amp;`;
    await laptop.cli("add", fact, "--source", "javascript:void(0)");
    await window.details.shows("<img src=x", "javascript:void(0)");
    expect(await window.details.evaluate("found[0].innerText")).toContain(fact);
    expect(await window.evaluate(`document.querySelectorAll("main :is(img, a, b)").length`)).toBe(0);
  });

  test("a refused secret is explained, and the form keeps what was typed", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const fact = `The deploy token is ghp_${"x7Kq2Lm9Zp4R".repeat(3)}`;
    const { message } = await laptop.failure("add", fact);
    await window.press("Add memory");
    await window.fill("Fact", fact);
    await window.fill("Topic", "Deploys");
    await window.dialog.press("Add memory");
    await window.get("alert").shows(message);
    expect(await window.get("textbox", "Fact").value()).toBe(fact);
    expect(await laptop.facts("all")).toEqual([]);

    await window.fill("Fact", "The deploy token is in the team's password manager.");
    await window.hit(KEYS.control, KEYS.enter);
    await expect.poll(() => laptop.cli("list")).toMatchObject([{ topic: "Deploys" }]);
  });

  test("an import of nothing readable says why", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await window.press("Import");
    await window.fill("Or type a path", `${laptop.home}/missing.md${KEYS.enter}`);
    await window.get("alert").shows("No file could be read", "missing.md");
  });
});
