import type { ProjectRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const PROJECT: Record<ProjectRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
