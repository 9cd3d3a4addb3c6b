// Pictures go into `target/screenshots`, one for each look and size.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { AppWindow } from "../../support/window.ts";

const FOLDER = join(import.meta.dirname, "../../../target/screenshots");
const SIZES = [
  [1440, 900],
  [900, 600],
] as const;
/** Ends in English, in which things are found. */
const LOOKS = {
  arabic: { language: "ar", theme: "light" },
  persian: { language: "fa", theme: "dark" },
  dark: { language: "en", theme: "dark" },
  light: { language: "en", theme: "light" },
} as const;
/** Long enough for Review's buttons to come out of their pause. */
export const SETTLE_MILLISECONDS = 700;

/** `ONLY=home` takes just the pictures whose names match. */
const WANTED = new RegExp(process.env.ONLY ?? "");

export async function shoot(window: AppWindow, name: string) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, `${name}.png`), await window.screenshot());
}

export async function photograph(window: AppWindow, name: string) {
  for (const [width, height] of SIZES) {
    const nameIn = (look: string) => `${name}-${look}-${String(width)}`;
    const looks = Object.entries(LOOKS).filter(([look]) => WANTED.test(nameIn(look)));
    if (looks.length === 0) continue;
    await window.resize(width, height);
    await pause(SETTLE_MILLISECONDS);
    for (const [look, style] of looks) {
      await window.restyle(style);
      await shoot(window, nameIn(look));
    }
  }
  await window.restyle(LOOKS.light);
}
