// Seeded text whose words follow Zipf's law, as real prose does: a few are in most facts, and most
// are in a few. Evenly drawn words would flatter an inverted index.

const COMMONEST = (
  "the of and to a in is that for it with as on be at by this we not are or from but have an they " +
  "which you all when there can if will each about how up out then use so what our do know"
).split(" ");
const VOCABULARY = 30_000;
/** Mandelbrot's correction, which flattens the head of the curve to that of English. */
const RANK_OFFSET = 2.7;

/** @typedef {{ text: string, contentWords: string[] }} Fact Its content words come rarest first. */

export class Corpus {
  #state;
  #words;
  /** @type {number[]} */
  #cumulativeWeights = [];

  constructor(seed = 1) {
    this.#state = seed;
    const words = new Set(COMMONEST);
    while (words.size < VOCABULARY) words.add(this.#madeUpWord(words.size));
    this.#words = [...words];
    let total = 0;
    for (let rank = 1; rank <= VOCABULARY; rank++) {
      this.#cumulativeWeights.push((total += 1 / (rank + RANK_OFFSET)));
    }
  }

  /**
   * New facts, of 10 to 30 words each.
   * @param {number} count
   */
  facts(count) {
    return Array.from({ length: count }, () => this.#fact());
  }

  /**
   * @template T
   * @param {ArrayLike<T>} items
   */
  pick(items) {
    return items[Math.floor(this.#random() * items.length)];
  }

  /**
   * Asks for a fact by three of its content words, from rare to common, among filler words.
   * @param {Fact} fact
   */
  question({ contentWords: words }) {
    const [rare, middling, common] = [0, words.length >> 1, words.length - 1].map((at) => words[at]);
    return `What do we know about the ${common} of ${rare}, and how is it ${middling}?`;
  }

  /** @returns {Fact} */
  #fact() {
    const ranks = Array.from({ length: 10 + Math.floor(this.#random() * 21) }, () => this.#rank());
    const content = [...new Set(ranks)].filter((rank) => rank >= COMMONEST.length).sort((a, b) => b - a);
    if (content.length < 3) return this.#fact();
    const sentence = ranks.map((rank) => this.#words[rank]).join(" ");
    const text = `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
    return { text, contentWords: content.map((rank) => this.#words[rank]) };
  }

  #rank() {
    const weight = this.#random() * this.#cumulativeWeights[VOCABULARY - 1];
    let [low, high] = [0, VOCABULARY - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#cumulativeWeights[middle] < weight) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Rarer words are longer.
   * @param {number} rank
   */
  #madeUpWord(rank) {
    const syllable = () => this.pick("bcdfghklmnprstvw") + this.pick("aeiou");
    return Array.from({ length: rank < 1000 ? 2 : 3 }, syllable).join("") + this.pick("dklmnprt");
  }

  /** A linear congruential generator, with the constants of Numerical Recipes. */
  #random() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }
}
