/**
 * The text of a file in UTF-8 or UTF-16, without its byte order mark. This repeats the runtime's
 * `decodeText`, since the generator may import only the runtime's types.
 */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second);
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
}

/** Splits where the TypeScript compiler does, so that its line numbers index the result. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/);
}

/** By code unit, so that no locale changes the result. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A number with its noun, as in "1 file" and "2 files". */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function isIdentifier(text: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(text);
}

/** A key as a name in saved data, where a leading `$` is doubled. The runtime has its own, which the generator may not import. */
export function escapeKey(key: string): string {
  return key.startsWith("$") ? `$${key}` : key;
}
