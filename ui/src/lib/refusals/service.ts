import type { ServiceRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const SERVICE: Record<ServiceRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
