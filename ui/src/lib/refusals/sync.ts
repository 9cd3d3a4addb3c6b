import type { SyncRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const SYNC: Record<SyncRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
