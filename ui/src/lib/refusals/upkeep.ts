import type { UpkeepRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const UPKEEP: Record<UpkeepRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
