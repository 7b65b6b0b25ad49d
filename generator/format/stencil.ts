// Prettier lays a line out by its syntax and the widths of its words. It looks at their spelling in
// few places: keywords, the names of what is called (`require`, `describe`) and of what starts a
// chain, keys in quotes, quotes and escapes in a string, and the form of a number. All other words
// are blanks here, and lines that differ only in equally wide blanks are printed alike.

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.]*|[\w$\u0080-\uFFFF]+/g;
const PLAIN_STRING = /^"[ !#-[\]-~]*"$/;
const PLAIN_WORD = /^(?:[A-Za-z][\w$]*|[1-9]\d*|(?:0|[1-9]\d*)\.\d*[1-9])$/;

const KEYWORDS = new Set(
  (
    "abstract any arguments as asserts async await bigint boolean break case catch class const " +
    "continue debugger declare default defer delete do else enum eval export extends false " +
    "finally for from function get if implements import in infer instanceof interface is keyof " +
    "let module namespace never new null number object of readonly return satisfies set source " +
    "static string super switch symbol this throw true try type typeof undefined unique unknown " +
    "using var void while with yield"
  ).split(" "),
);

export interface Blanked {
  /** Equal for lines that differ only in their blanks. */
  shape: string;
  /** What stood in the blanks, strings without their quotes. */
  words: string[];
  /** Each blank's place among the line's tokens, and then the count of those. */
  places: number[];
}

/** A printed line, as the text around its blanks. */
export type Stencil = string[];

export function blank(line: string): Blanked {
  const [words, places] = [[] as string[], [] as number[]];
  let count = 0;
  const shape = line.replace(TOKEN, (token, at: number) => {
    const place = count++;
    const next = line[at + token.length];
    const isString = next !== ":" && PLAIN_STRING.test(token);
    if (!isString) {
      const leads = next === "." || (next === "(" && !line.endsWith("new ", at));
      if (leads || KEYWORDS.has(token) || !PLAIN_WORD.test(token)) return token;
    }
    words.push(isString ? token.slice(1, -1) : token);
    places.push(place);
    return `\0${sortOf(token, next)}\0`;
  });
  places.push(count);
  return { shape, words, places };
}

/** An apostrophe decides a string's quotes, and a number as a key is quoted by its value. */
function sortOf(token: string, next: string | undefined): string {
  if (token[0] === '"') return token.includes("'") ? "'" : '"';
  if (token < "A") return next === ":" ? token : "0";
  return token < "a" ? "A" : "a";
}

/** Cuts the blanks out of what Prettier printed for a line, unless it has changed them. */
export function cut(printed: string, { words, places }: Blanked): Stencil | undefined {
  const tokens = [...printed.matchAll(TOKEN)];
  if (tokens.length !== places.at(-1)) return undefined;
  const stencil: Stencil = [];
  let done = 0;
  for (const [at, word] of words.entries()) {
    const { 0: token, index } = tokens[places[at]!]!;
    const quote = /^["']/.test(token) ? 1 : 0;
    if (token.slice(quote, token.length - quote) !== word) return undefined;
    stencil.push(printed.slice(done, index + quote));
    done = index + quote + word.length;
  }
  return [...stencil, printed.slice(done)];
}

export function fill(stencil: Stencil, { words }: Blanked): string {
  let text = stencil[0]!;
  for (let at = 0; at < words.length; at++) text += words[at]! + stencil[at + 1]!;
  return text;
}
