// Edits that people make to rule files, chosen by a seed.

/** @typedef {Map<string, string>} Files Each file's text, by its path from the checkout's root. */

const BULLET = /^[-*] \S/;
const PROSE = /^\s*(?:[-*] |\d+\. )?[^\s#|<>`*\-=@\d[]/;

export class Edits {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /**
   * Each kind, and whether the files say afterwards just what they said before.
   * @type {[string, boolean, (lines: string[]) => string[]][]}
   */
  kinds = [
    ["change", false, (lines) => this.#withOne(lines, (line) => [line.replace(/\p{L}{3,}/u, "$&x")])],
    ["rewrap", true, (lines) => this.#rewrapped(lines)],
    ["remove", false, (lines) => this.#withOne(lines, () => [])],
    ["move", true, (lines) => this.#withSectionMoved(lines)],
    ["add", false, (lines) => this.#withOne(lines, (line) => [line, `- Keep rule ${this.#below(1e6)}.`])],
    ["reorder", true, (lines) => this.#withBulletsSwapped(lines)],
  ];

  /** @param {number} limit */
  #below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  /**
   * The numbers of the lines that pass `test`, outside code and front matter.
   * @param {string[]} lines
   * @param {(line: string, at: number) => boolean} test
   */
  #where(lines, test) {
    const body = /^\W?---/.test(lines[0]) ? lines.indexOf("---", 1) : -1;
    let isCode = false;
    return lines.flatMap((line, at) => {
      if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
      return !isCode && at > body && test(line, at) ? [at] : [];
    });
  }

  /**
   * @param {string[]} lines
   * @param {(line: string) => string[]} edit
   */
  #withOne(lines, edit) {
    const places = this.#where(lines, (line) => PROSE.test(line));
    const at = places[this.#below(places.length)];
    return places.length > 0 ? lines.toSpliced(at, 1, ...edit(lines[at])) : lines;
  }

  /** @param {string[]} lines */
  #rewrapped(lines) {
    const width = 60 + this.#below(40);
    const prose = new Set(this.#where(lines, (line) => PROSE.test(line) && !/^ {4}/.test(line)));
    return lines.flatMap((line, at) => {
      if (!prose.has(at)) return [line];
      const indent = " ".repeat(/^\s*(?:[-*] |\d+\. )?/.exec(line)?.[0].length ?? 0);
      const wrapped = [line.slice(0, indent.length)];
      for (const word of line.slice(indent.length).split(/(?<= )/)) {
        const last = wrapped[wrapped.length - 1];
        // As a formatter would, it starts no line with what Markdown reads as a mark.
        if (last.length + word.length > width && last.trim() && !/^([-+*>#|=<]|\d+[.)] )/.test(word))
          wrapped.splice(-1, 1, last.trimEnd(), indent + word);
        else wrapped[wrapped.length - 1] += word;
      }
      return wrapped;
    });
  }

  /** @param {string[]} lines */
  #withSectionMoved(lines) {
    const starts = this.#where(lines, (line) => /^##? /.test(line));
    const movable = starts
      .slice(0, -2)
      .filter((_, at) => lines.slice(starts[at], starts[at + 2]).every((line) => !line.startsWith("# ")));
    if (movable.length === 0) return lines;
    const at = starts.indexOf(movable[this.#below(movable.length)]);
    const [from, middle, to] = starts.slice(at, at + 3);
    return [
      ...lines.slice(0, from),
      ...lines.slice(middle, to),
      ...lines.slice(from, middle),
      ...lines.slice(to),
    ];
  }

  /** @param {string[]} lines */
  #withBulletsSwapped(lines) {
    const places = this.#where(lines, (_, at) =>
      [0, 1, 2].every((next) => BULLET.test(lines[at + next] ?? "")),
    );
    const at = places[this.#below(places.length)];
    return places.length > 0 ? lines.toSpliced(at, 2, lines[at + 1], lines[at]) : lines;
  }
}
