// Other laptops for the one in the window to sync with.

import { Desktop } from "../support/desktop.ts";
import { copyVault, Laptop } from "../support/laptop.ts";
import { AppWindow } from "../support/window.ts";

/** Pairs a new laptop with one whose service is running already. */
export async function joinedBy(laptop: Laptop, name: string) {
  const other = await Laptop.named(name);
  await other.startService();
  await other.cli("devices", "join", (await laptop.cli("devices", "invite")).ticket);
  return other;
}

/** Answers the question that pairing asks in the window. */
export async function shareEverything(window: AppWindow) {
  await window.get("radio", "Everything").click();
  await window.dialog.press("Pair");
}

/** Has a script on `other` use the invitation that the window shows. */
export async function joinWindow(window: AppWindow, other: Laptop, invitation?: string) {
  const ticket = invitation ?? (await window.get("textbox", "Ticket").value());
  await Promise.all([other.cli("devices", "join", ticket), shareEverything(window)]);
}

export async function openDevices(laptop: Laptop) {
  const window = await AppWindow.open(laptop, await Desktop.on(laptop));
  await laptop.serviceRuns();
  await window.goTo("Devices");
  return window;
}

/** A laptop with a copy of a paired one's vault, key and all. */
export async function copyOf(original: Laptop) {
  const copy = await Laptop.bare();
  await original.stopService();
  copyVault(original.vault, copy.vault);
  await original.startService();
  return copy;
}
