import type { MemoryRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const MEMORY: Record<MemoryRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
