export interface Span {
  kind: "plain" | "code" | "bold" | "mark";
  text: string;
}

const STYLED = /(`[^`\n]+`|\*\*[^*`\s][^*`\n]*\*\*)/;

/** Splits a fact at its Markdown code and bold. Every character stays, since agents get them all. */
export function spansOf(fact: string): Span[] {
  return fact.split(STYLED).flatMap((text, index): Span[] => {
    if (index % 2 === 0) return text ? [{ kind: "plain", text }] : [];
    if (text.startsWith("`")) return [{ kind: "code", text }];
    const mark: Span = { kind: "mark", text: "**" };
    return [mark, { kind: "bold", text: text.slice(2, -2) }, mark];
  });
}
