/** A number as it is typed on a Latin, Arabic or Persian keyboard. Null if it is none. */
export function parseNumber(typed: string) {
  // Both sets of digits start at a multiple of sixteen.
  const latin = typed
    .trim()
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٬,](?=\d{3}(?!\d))/g, "")
    .replace(/[٫,]/, ".");
  return /^(\d+\.?\d*|\.\d+)$/.test(latin) ? Number(latin) : null;
}
