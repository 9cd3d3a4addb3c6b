/** The last is the ending, and is not counted among them on screen. */
export const STEPS = ["connect", "import", "history", "pair", "try"] as const;
export type Step = (typeof STEPS)[number];
