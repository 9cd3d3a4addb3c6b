/** More than three lines can show. */
const SHOWN = 200;

function wordsOf(text: string) {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));
}

/** A long turn from its sentence that has most of a fact's words. People say a lesson in passing. */
export function passage(turn: string, fact: string) {
  if (turn.length <= SHOWN && !turn.includes("\n")) return turn;
  const wanted = wordsOf(fact);
  let best = { shared: 0, at: 0 };
  for (const { 0: sentence, index: at } of turn.matchAll(/\S.*?(?:[.!?؟](?=\s)|$)/gmu)) {
    const shared = [...wordsOf(sentence)].filter((word) => wanted.has(word)).length;
    if (shared > best.shared) best = { shared, at };
  }
  return best.at > 0 ? `… ${turn.slice(best.at)}` : turn;
}
