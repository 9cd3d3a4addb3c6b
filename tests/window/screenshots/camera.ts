// Pictures go into `target/screenshots`, one for each theme and size.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { AppWindow } from "../../support/window.ts";

export const THEMES = Object.entries({ light: "Adwaita", dark: "Adwaita:dark" });

const FOLDER = join(import.meta.dirname, "../../../target/screenshots");
const SIZES = [
  [900, 600],
  [1180, 720],
  [1440, 900],
] as const;
/** Long enough for Review's buttons to come out of their pause. */
const SETTLE_MILLISECONDS = 700;

export async function photograph(window: AppWindow, name: string, theme: string) {
  mkdirSync(FOLDER, { recursive: true });
  await pause(SETTLE_MILLISECONDS);
  for (const [width, height] of SIZES) {
    await window.resize(width, height);
    writeFileSync(join(FOLDER, `${name}-${theme}-${String(width)}.png`), await window.screenshot());
  }
}
