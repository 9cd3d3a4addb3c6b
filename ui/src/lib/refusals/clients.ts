import type { ClientsRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const CLIENTS: Record<ClientsRefusal["reason"], Translations> = {
  placeholder: { en: "", ar: "", fa: "" },
};
