import { IntlMessageFormat } from "intl-messageformat";
import { expect, test, vi } from "vitest";
import { LANGUAGES, localeFor, type Translations } from "./i18n.svelte.ts";

const messages = vi.hoisted((): Translations[] => []);
vi.mock(import("./i18n.svelte.ts"), async (original) => {
  const real = await original();
  const translator: typeof real.translator = (table) => {
    messages.push(...Object.values<Translations>(table));
    return real.translator(table);
  };
  return { ...real, translator };
});

test.for([
  [null, ["en-GB"], "en", "en-GB"],
  [null, ["de-DE", "fa_IR.UTF-8"], "fa", "fa-IR"],
  [null, ["C"], "en", "en"],
  ["ar", ["en-US", "ar-EG"], "ar", "ar-EG"],
  ["fa", ["en-US"], "fa", "fa"],
] as const)("with %s chosen, %j gives %s", ([chosen, system, language, tag]) => {
  expect(localeFor(chosen, system)).toEqual({ language, tag });
});

function valuesOf(message: string) {
  const tree = JSON.stringify(new IntlMessageFormat(message, "en", undefined, { ignoreTag: true }).getAst());
  return [...tree.matchAll(/"type":[1-6],"value":"(\w+)"/g)].map(([, name]) => name);
}

test("every translation parses, and asks for no value that the English does not", async () => {
  await Promise.all(Object.values(import.meta.glob("../**/messages.ts")).map((load) => load()));
  await import("./refusals/explain.ts");
  expect(messages.length).toBeGreaterThan(300);
  for (const message of messages) {
    for (const language of LANGUAGES) {
      expect(valuesOf(message.en), message[language]).toEqual(
        expect.arrayContaining(valuesOf(message[language])),
      );
    }
  }
});
