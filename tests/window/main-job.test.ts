import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Desktop } from "../support/desktop.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";
import { RULES, writeJsonl, writeRuleFile } from "./samples.ts";
import { joinWindow } from "./laptops.ts";

const PROJECT = "example.org/shop/storefront";
const IN_PROJECT = { flags: ["--project-id", PROJECT] };
const PREFERENCE = "Prefers short answers with the code first.";
const PROPOSAL = "Deploys go out on Tuesdays.";
const QUESTION = "When do deploys go out?";
const [EDITED_AT_WORK, EDITED_AT_HOME] = ["Deploys go out on Wednesdays.", "Deploys go out on Thursdays."];
const [ADDED_AT_WORK, ADDED_AT_HOME] = [
  "The office printer is on the third floor.",
  "Backups run at midnight.",
];
const PERISHABLE = "The staging server is frozen for the audit.";

describe.runIf(ON_LINUX)("the main job", () => {
  test("an agent proposes, the owner approves, and an agent on another laptop recalls", async () => {
    const [work, home] = [await Laptop.named("Work laptop", "os"), await Laptop.named("Home laptop", "os")];
    const [workDesktop, homeDesktop] = [await Desktop.on(work), await Desktop.on(home)];
    const keyring = await startReadableKeyring(work, workDesktop);
    await homeDesktop.startKeyring();
    await workDesktop.startNotifications();
    let window = await AppWindow.open(work, workDesktop);

    // The owner imports a rule file and native JSONL, and approves the facts.
    await window.press("Import");
    await window.fill("Or type a path", writeRuleFile(work));
    await window.choose("Project", "Another project…");
    await window.fill("Project's folder or git remote", PROJECT);
    await window.press("Check files");
    await window.dialog.shows("Found 4 new facts");
    expect(await work.facts("all")).toEqual([]);
    await window.press("Import 4 facts");
    await window.finish("Go to Review");
    await expect
      .poll(() => window.details.get("listitem").texts())
      .toEqual(RULES.map((text): unknown => expect.stringContaining(text)));
    await window.details.press("Approve (4)");
    await window.shows("Nothing to review");

    await window.goTo("Memories");
    await window.press("Import");
    await window.fill("Or type a path", writeJsonl(work, [{ fact: PREFERENCE }, "{ not JSON"]));
    await window.press("Check files");
    await window.press("Import 1 fact");
    await window.dialog.shows("Imported 1 fact", "1 left out", "facts.jsonl:2");
    await window.finish("Go to Review");
    await window.details.press("Approve");
    await window.shows("Nothing to review");
    expect(await work.facts()).toEqual([...RULES, PREFERENCE].sort());

    // A new agent is read-only until the owner says otherwise, which holds from its next call.
    await window.goTo("Agents");
    const agent = await Agent.connect(work, "editor", IN_PROJECT);
    const refusal = await agent.call("memory_store", { fact: PROPOSAL });
    expect(refusal.error_code).toBe("WRITE_AUTHORIZATION_DENIED");
    expect(refusal.message).toContain("Settings > Agents");
    const access = window.get("radiogroup", "Access for editor");
    await expect.poll(() => access.get("radio", "Read only").isChecked()).toBe(true);
    await access.get("radio", "Can propose").click();
    await expect
      .poll(() => work.cli("agents", "list"))
      .toMatchObject([{ write_profile: "delegated-candidate" }]);

    // Its Candidate appears in the open window, and is recalled only once approved.
    await window.goTo("Review");
    await window.shows("Nothing to review");
    const { memory_id } = await agent.store(PROPOSAL, {
      source_provenance: { source_ref: "docs/releases.md" },
    });
    await window.details.shows(PROPOSAL, "editor on Work laptop", "storefront", "docs/releases.md");
    await window.get("button", "Review, 1 waiting").counts(1);
    expect(await agent.recall(QUESTION)).toEqual([]);
    await window.details.press("Approve");
    await window.shows("Nothing to review");
    expect(await agent.recall(QUESTION)).toEqual([PROPOSAL]);

    // The laptops pair with a ticket, and memories and grants flow both ways.
    await home.startService();
    await window.goTo("Devices");
    await window.press("Invite");
    await joinWindow(window, home);
    await window.dialog.shows("Home laptop has joined");
    await window.finish("Done");
    await window.get("listitem", /Home laptop/).shows("Up to date");
    const agentAtHome = await Agent.connect(home, "editor", IN_PROJECT);
    await expect.poll(() => agentAtHome.recall(QUESTION)).toEqual([PROPOSAL]);
    expect((await agentAtHome.call("memory_status")).write_profile).toBe("delegated-candidate");
    await home.cli("agents", "grant", "reviewer", "verifier");
    await window.goTo("Agents");
    await expect
      .poll(() => window.get("radiogroup", "Access for reviewer").get("radio", "Can verify").isChecked())
      .toBe(true);

    const key = keyring.secret();
    expect(key).toMatch(/^[0-9a-f]{64}$/);
    expect(work.filesHolding("Work laptop", work.vault)).not.toEqual([]);
    expect(work.filesHolding(key, work.vault)).toEqual([]);
    expect(work.filesHolding(Buffer.from(key, "hex").toString("latin1"), work.vault)).toEqual([]);

    // Apart, each side adds a fact and edits the same memory.
    await home.stopService();
    await home.cli("replace", memory_id, EDITED_AT_HOME);
    await home.cli("add", ADDED_AT_HOME);
    await window.goTo("Memories");
    await window.memories.press(new RegExp(PROPOSAL));
    await window.details.shows(PROPOSAL);
    await window.details.press("Edit");
    await window.fill("Fact", EDITED_AT_WORK);
    await window.finish("Save");
    await window.press("Add memory");
    await window.fill("Fact", ADDED_AT_WORK);
    await window.finish("Add memory");
    expect(await work.facts()).not.toContain(ADDED_AT_HOME);

    // After a restart they catch up by themselves, and the owner resolves the conflict.
    await window.close();
    await expect.poll(() => work.cli("sync", "status")).toMatchObject({ running: false });
    await home.startService();
    window = await AppWindow.open(work, workDesktop);
    await window.get("region", "Memories").shows(ADDED_AT_HOME);
    await expect.poll(() => home.facts()).toContain(ADDED_AT_WORK);
    await window.goTo("Review");
    await window.details.get("group", "Version from Work laptop").shows(EDITED_AT_WORK);
    await window.details.get("group", "Version from Home laptop").shows(EDITED_AT_HOME);
    expect(await agent.recall(QUESTION)).toEqual([]);
    await window.details.get("group", "Version from Home laptop").press("Keep this");
    await window.shows("Nothing to review");
    expect(await agent.recall(QUESTION)).toEqual([EDITED_AT_HOME]);
    await expect.poll(() => agentAtHome.recall(QUESTION)).toEqual([EDITED_AT_HOME]);

    // A fact runs out: agents lose it, a notification says so, and the owner renews it.
    await window.goTo("Memories");
    await window.press("Add memory");
    await window.fill("Fact", PERISHABLE);
    await window.choose("Shelf life", "For a set time");
    await window.fill("How long", "2");
    await window.choose("Unit of time", "seconds");
    await window.finish("Add memory");
    const ofPerishable = () => workDesktop.notifications().filter((text) => text.includes(PERISHABLE));
    await expect.poll(ofPerishable).toHaveLength(1);
    const withheld = await agent.call("memory_search", { query: "frozen for the audit" });
    expect(withheld).toMatchObject({ degradation: "STALE_ONLY", results: [] });
    await window.goTo("Review");
    await window.details.shows(PERISHABLE, "Its shelf life ran out");
    await window.details.press("Correct");
    await window.choose("Unit of time", "days");
    await window.finish("Save as Current");
    await window.shows("Nothing to review");
    await expect.poll(() => agentAtHome.recall("frozen for the audit")).toEqual([PERISHABLE]);
  });
});

/** Starts GNOME Keyring on a keyring with no password, whose file shows the secrets in it. */
async function startReadableKeyring(laptop: Laptop, desktop: Desktop) {
  laptop.write(".local/share/keyrings/default", "open");
  const file = laptop.write(".local/share/keyrings/open.keyring", "[keyring]\ndisplay-name=open\n");
  await desktop.startKeyring({ unlocked: false });
  return { secret: () => /^secret=(.*)$/m.exec(readFileSync(file, "utf8"))?.[1] ?? "" };
}
