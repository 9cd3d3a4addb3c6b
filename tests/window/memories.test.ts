import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Database } from "../support/database.ts";
import { ON_LINUX } from "../support/laptop.ts";
import { AppWindow, KEYS } from "../support/window.ts";
import { shelves, writeJsonl } from "./samples.ts";
import { strike } from "./strike.ts";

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
    await window.get("checkbox", "Also erase earlier versions and the journal's copies (1)").click();
    const release = await new Database(laptop).hold();
    await window.dialog.press("Forget for good");
    await window.dialog.shows("Erasing memories…", "0%");
    await release();
    await window.dialog.counts(0);
    await window.shows("One memory for all your agents");
    expect(await laptop.facts("all")).toEqual([]);
  });

  test("search, filters and sorting narrow a list that pages, and many are acted on at once", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const agent = await Agent.granted(laptop, "editor", "read-only");
    await laptop.cli("import", writeJsonl(laptop, shelves(260)), "--approve");
    await laptop.cli("add", "Invoices are kept in PostgreSQL.", "--project-id", "billing", "--ttl", "2d");
    await laptop.cli("add", "Prefers PostgreSQL to MySQL.", "--type", "PREFERENCE");
    await window.memories.press(/Prefers PostgreSQL/);
    await window.details.shows("By no agent on this laptop yet");
    await agent.recall("MySQL");
    await window.details.shows("Last used editor");
    const reachesTheEnd = async () => (await window.hit(KEYS.end), window.details.text());
    await expect.poll(reachesTheEnd).toContain("Shelf 0 holds");
    expect((await window.memories.texts()).length).toBeLessThan(40);

    await window.choose("Sort", "First to run out");
    await window.details.shows("Invoices are kept", "runs out in 2 days");
    await window.choose("Sort", "Oldest first");
    await window.details.shows("Shelf 0 holds");
    await window.choose("Sort", "Newest first");
    await window.choose("Filter by state", "Never used");
    await window.details.shows("Invoices are kept");
    await window.choose("Filter by state", "Current");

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
    await window.press("Start over");

    await window.fill("Search memories", `cables${KEYS.enter}`);
    await strike(window, "holds cables", KEYS.control, "a");
    await strike(window, "260 selected", "r");
    await window.shows("Retired 260 facts.");
    expect(await laptop.facts()).toHaveLength(2);
    await window.hit("u");
    await window.shows("Undone.");
    await strike(window, "Restored by you", KEYS.control, "a");
    await strike(window, "260 selected", KEYS.delete);
    await window.dialog.shows("Forget 260 memories?", "cannot be undone");
    await window.finish("Forget for good");
    await window.shows("No memory matches");
    expect(await laptop.facts("all")).toHaveLength(2);
    expect(laptop.filesHolding("holds cables", laptop.vault)).toEqual([]);
  });

  test("the form suggests a shelf life, watches a file and keeps what a refusal turned down", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await window.press("Add memory");
    await window.fill("Fact", "This sprint is about the checkout.");
    await window.dialog.shows("This looks short-lived");
    await window.hit(KEYS.control, "t");
    await window.finish("Add memory");
    expect(await laptop.cli("list")).toMatchObject([{ freshness_policy: { kind: "ttl" } }]);

    const file = laptop.write("sprint.txt", "Goal:\ncheckout\n");
    await window.details.press("Edit");
    await window.choose("Shelf life", "Until a file changes");
    await window.fill("Watched file", `${file}.missing`);
    await window.dialog.press("Save");
    await window.get("alert").shows("sprint.txt.missing");
    await window.fill("Watched file", `${file}#L2`);
    await window.finish("Save");
    await window.details.shows("sprint.txt#L2 · unchanged");
    laptop.write("sprint.txt", "Goal:\nsearch\n");
    await window.details.shows("The file that it rests on has changed");

    const secret = `The deploy token is ghp_${"x7Kq2Lm9Zp4R".repeat(3)}`;
    const { message } = await laptop.failure("add", secret);
    await window.press("Add memory");
    await window.fill("Fact", secret);
    await window.fill("Topic", "Deploys");
    await window.dialog.press("Add memory");
    await window.get("alert").shows(message);
    expect(await window.get("textbox", "Fact").value()).toBe(secret);
    await window.fill("Fact", "The deploy token is in the team's password manager.");
    await window.hit(KEYS.control, KEYS.enter);
    await expect.poll(() => laptop.cli("list")).toMatchObject([{ topic: "Deploys" }]);
  });

  test("a change from elsewhere keeps the selection and the form, and is never overwritten", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const { memory_id } = await laptop.cli("add", "Lunch is at noon.");
    await window.details.press("Edit");
    const caret = () => window.get("textbox", "Fact").evaluate("found[0]?.selectionStart");
    await expect.poll(caret).toBe("Lunch is at noon.".length);
    await window.fill("Fact", "Lunch is at one.");
    await laptop.cli("mark-stale", memory_id);
    await laptop.cli("add", "Tea is at four.");
    await window.shows("Tea is at four.", "It was marked stale");

    await window.dialog.press("Save");
    await window.get("alert").shows("changed after it was shown");
    expect(await window.get("textbox", "Fact").value()).toBe("Lunch is at one.");
    await window.hit(KEYS.escape);
    await window.finish("Discard");
    await window.details.shows("Lunch is at noon.");
  });

  test("a fact full of HTML stays text, with its line breaks", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    const fact = `<img src=x onerror="document.title='run'">\n<a href="#top"><b>bold</b></a> &amp;`;
    await laptop.cli("add", fact, "--source", "javascript:void(0)");
    await window.details.shows("<img src=x", "javascript:void(0)");
    expect(await window.details.evaluate("found[0].innerText")).toContain(fact);
    await window.select("main :is(img, a, b)").counts(0);

    const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
    await agent.store(`${fact} <b>again</b>`, { source_provenance: { source_ref: "javascript:void(0)" } });
    await window.goTo("Review");
    await window.get("region", "Similar facts").shows("<b>again</b>");
    await window.select("main :is(img, a, b)").counts(0);
  });

  test("an import of nothing readable says why", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await window.press("Import");
    await window.fill("Or type a path", `${laptop.home}/missing.md${KEYS.enter}`);
    await window.get("alert").shows("No file could be read", "missing.md");
  });

  test("adding known words keeps their subject, and no undo reaches back past forgetting", async () => {
    const { laptop, window } = await AppWindow.onNewLaptop();
    await laptop.cli("add", "My editor is Helix.", "--subject", "editor");
    await laptop.cli("add", "My locker is 7.");
    await window.goTo("Memories");
    await window.press("Add memory");
    await window.fill("Fact", "My editor is Helix.");
    await window.finish("Add memory");
    const confirmed = [{ subject: "editor", revision: 2 }];
    expect(await laptop.cli("search", "Helix")).toMatchObject(confirmed);

    await window.press(/My locker is 7/);
    await window.details.shows("My locker is 7.");
    await window.details.press("Forget");
    await window.finish("Forget for good");
    await window.hit(KEYS.control, "k");
    await window.type("undo");
    await window.dialog.select("[aria-selected=true]").shows("Search");
  });
});
