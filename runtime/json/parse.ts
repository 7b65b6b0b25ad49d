import type { Data } from "../data/data.js";
import { describeValue, expected, quote } from "../data/describe.js";
import { refuse } from "../error.js";

const SKIP = /\s+|\/\/.*|\/\*[^]*?\*\//y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])|(?:true|false|null)\b/y;
// oxlint-disable-next-line no-control-regex
const STRING_STOP = /["\\\0-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/**
 * Rewrites hand-edited text as strict JSON, or says where and why it is none. Engines' own messages
 * differ and often lack a place, and this ships in every game, so it is small and has no recursion.
 */
function toStrict(text: string): string {
  const tokens: string[] = [];
  const closers: string[] = [];
  let at = 0;

  const fail = (wanted: string): never => {
    const lines = text.slice(0, at).split("\n");
    const place = `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
    const rest = text.slice(at, at + 20).split(/[\r\n]/)[0]!;
    if (/^[\w.+\\-]*$/.test(text.slice(at)) && closers.length > 0)
      refuse(place, `The text is cut short: it ends where ${wanted} should be`);
    if (/^(<{7}|={7}|>{7})/.test(rest)) refuse(place, "The text has an unresolved merge conflict");
    return refuse(place, expected(wanted, rest ? quote(rest) : "the end of the line"));
  };
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const peek = (): string | undefined => {
    while (take(SKIP));
    return text[at];
  };
  const takeString = (): void => {
    const start = at++;
    do {
      STRING_STOP.lastIndex = at;
      at = STRING_STOP.exec(text)?.index ?? text.length;
    } while (take(ESCAPE));
    if (text[at] !== '"') fail(text[at] === "\\" ? "an escape, such as \\\\" : "a closing quote");
    tokens.push(text.slice(start, ++at));
  };

  for (;;) {
    if (closers.at(-1) === "}") {
      if (peek() !== '"') fail("a name in double quotes");
      takeString();
      if (peek() !== ":") fail("a colon");
      tokens.push(text[at++]!);
    }
    const first = peek();
    const start = at;
    let opened = first === "{" || first === "[";
    if (opened) {
      closers.push(first === "{" ? "}" : "]");
      tokens.push(text[at++]!);
    } else if (first === '"') takeString();
    else if (take(SCALAR)) tokens.push(text.slice(start, at));
    else fail("a value");

    // Closes all that ends here, and stops where another member starts.
    for (;;) {
      const closer = closers.at(-1);
      if (!closer) return peek() === undefined ? tokens.join("") : fail("the end of the text");
      const comma = !opened && peek() === ",";
      if (comma) at++;
      if (peek() !== closer) {
        if (comma) tokens.push(",");
        else if (!opened) fail(`a comma or ${closer}`);
        break;
      }
      tokens.push(text[at++]!);
      closers.pop();
      opened = false;
    }
  }
}

/** Reads JSON that may have a BOM, comments and trailing commas. */
export function parseJson(text: string): Data {
  if (typeof text !== "string") refuse("", expected("JSON text", describeValue(text)));
  try {
    return JSON.parse(text) as Data;
  } catch {
    if (text.trim() === "") refuse("", "The text is empty");
    if (text.slice(0, 8).includes("\0")) {
      refuse("", "The text has NUL characters: it is binary, or UTF-16 that was read as UTF-8");
    }
    return JSON.parse(toStrict(text.replace(/^\uFEFF/, ""))) as Data;
  }
}
