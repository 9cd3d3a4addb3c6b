import { expect, test } from "vitest";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { openDevices } from "./laptops.ts";

const SECRET = "The merger's codename is zqheron.";
const BLOG = "The blog is built nightly.";
const THERAPIST = "My therapist is called zqmallow.";

test.runIf(ON_LINUX)(
  "a work and a home laptop pair through their windows, and each keeps its secrets",
  async () => {
    const [work, home] = [await Laptop.named("Work laptop"), await Laptop.named("Home laptop")];
    await work.cli("add", SECRET, "--project-id", "zqclient");
    await work.cli("add", BLOG, "--project-id", "blog");
    await work.cli("agents", "grant", "editor", "verifier");
    await home.cli("add", THERAPIST);
    await home.cli("add", "I prefer short answers.", "--type", "PREFERENCE");
    await home.cli("agents", "grant", "editor", "read-only");
    const [atWork, atHome] = [await openDevices(work), await openDevices(home)];

    await atWork.press("Invite");
    await atHome.press("Join");
    await atHome.fill("Code or ticket", await atWork.get("textbox", "Ticket").value());
    await atHome.dialog.press("Join");
    await atWork.get("dialog", "Pair with Home laptop?").shows("editor: from Can verify to Read only");
    await atHome.get("radio", "Only preferences, and what I tick").click();
    await atHome.dialog.press("Pair");
    await atHome.dialog.shows("Waiting for the answer on Work laptop");
    expect([await work.peers(), await home.peers()]).toEqual([{}, {}]);

    await atWork.get("radio", "Only preferences, and what I tick").click();
    await atWork.dialog.get("checkbox", "blog").click();
    await atWork.dialog.press("Pair");
    await atWork.dialog.shows("Home laptop has joined");
    await atWork.finish("Done");
    await atHome.finish("Not now");
    await Promise.all([work.gets("I prefer short answers."), home.gets(BLOG)]);
    await work.cli("add", "The launch is in zqspring.", "--project-id", "zqlater");
    await work.cli("sync", "now");
    const traces = (laptop: Laptop, ...words: string[]) => words.flatMap((word) => laptop.filesHolding(word));
    expect(traces(home, "zqheron", "zqclient", "zqlater")).toEqual([]);
    expect(traces(work, "zqmallow")).toEqual([]);

    const grid = atWork.get("region", "What is kept where");
    await grid.shows("zqclient 1 memory · Only on this laptop", "There is no recovery phrase");
    await grid.get("checkbox", "zqclient on Home laptop").click();
    await atWork.finish("Send");
    await home.gets(SECRET);
    await atHome.get("region", "What is kept where").shows("zqclient");
    await grid.get("checkbox", "zqclient on Home laptop").click();
    await atWork.dialog.shows("Erase zqclient from Home laptop?");
    await atWork.finish("Erase");
    await expect.poll(() => home.filesHolding("zqheron", home.vault)).toEqual([]);
    expect(await work.facts()).toContain(SECRET);
  },
);
