// Other laptops for the one in the window to sync with.

import { cpSync, lstatSync } from "node:fs";
import { Desktop } from "../support/desktop.ts";
import { Laptop } from "../support/laptop.ts";
import { Host } from "../support/network.ts";
import { AppWindow } from "../support/window.ts";

/** Pairs a new laptop with one whose service is running already. */
export async function joinedBy(laptop: Laptop, name: string) {
  const other = await Laptop.named(name);
  await other.startService();
  await other.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
  return other;
}

export async function openDevices(laptop: Laptop) {
  const window = await AppWindow.open(laptop, await Desktop.on(laptop));
  await laptop.serviceRuns();
  await window.goTo("Devices");
  return window;
}

/** Codes need discovery, so both services run in namespaces. A window works beside such a service. */
export async function serveOnOneNetwork(one: Laptop, other: Laptop) {
  const first = await Host.create();
  const second = await Host.create(first);
  first.wire(second, ["eth0", "eth0"]);
  first.setAddress("eth0", "10.77.0.1");
  second.setAddress("eth0", "10.77.0.2");
  await one.startService({ flags: [], inside: first.inside });
  await other.startService({ flags: [], inside: second.inside });
}

/** A laptop with a copy of a paired one's vault, key and all. */
export async function copyOf(original: Laptop) {
  const copy = await Laptop.bare();
  await original.stopService();
  cpSync(original.vault, copy.vault, { recursive: true, filter: (path) => !lstatSync(path).isSocket() });
  await original.startService();
  return copy;
}
