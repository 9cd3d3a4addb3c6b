import type { ExportRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const EXPORT: Record<ExportRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
