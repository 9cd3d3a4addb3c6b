import type { ImportRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const IMPORT: Record<ImportRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
