import type { Data } from "../data/data.js";
import { describeValue, quote } from "../data/describe.js";
import { refuse } from "../error.js";
import { expected } from "../problems/core-faults.js";
import { jsonFaults } from "./faults.js";
import type { Where } from "../problems/path.js";

const SPACE = 0x20;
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
  const names: Set<string>[] = [];
  let at = 0;

  const placeOf = (offset: number): Where => {
    const lines = text.slice(0, offset).split("\n");
    return { line: lines.length, column: lines.at(-1)!.length + 1 };
  };
  const fail = (wanted: string): never => {
    const place = placeOf(at);
    const rest = text.slice(at, at + 20).split(/[\r\n]/)[0]!;
    if (/^[\w.+\\-]*$/.test(text.slice(at)) && closers.length > 0)
      refuse(place, jsonFaults.textCutShort(wanted));
    if (/^(<{7}|={7}|>{7})/.test(rest)) refuse(place, jsonFaults.mergeMarkers);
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
      const start = at;
      takeString();
      const name = JSON.parse(tokens.at(-1)!) as string;
      const seen = names.at(-1)!;
      if (seen.has(name)) refuse(placeOf(start), jsonFaults.repeatedName(name));
      seen.add(name);
      if (peek() !== ":") fail("a colon");
      tokens.push(text[at++]!);
    }
    const first = peek();
    const start = at;
    let opened = first === "{" || first === "[";
    if (opened) {
      if (first === "{") names.push(new Set());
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
      if (closers.pop() === "}") names.pop();
      opened = false;
    }
  }
}

/**
 * `JSON.parse` keeps the last of two equal names without a word. The text then has more names than
 * the data, which is quick to count. A text value can pass for a name, so this only raises a doubt.
 */
function mayRepeatNames(text: string, data: unknown): boolean {
  let surplus = 0;
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) <= SPACE) before--;
    if (text[before] === '"') surplus++;
  }
  const pending = [data];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null) continue;
    const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (items !== value) surplus -= items.length;
    for (const item of items) if (typeof item === "object") pending.push(item);
  }
  return surplus > 0;
}

/** Reads JSON that may have a BOM, comments and trailing commas. */
export function parseJson(text: string): Data {
  if (typeof text !== "string") refuse("", expected("JSON text", describeValue(text)));
  let data: Data;
  try {
    data = JSON.parse(text) as Data;
  } catch {
    if (text.trim() === "") refuse("", jsonFaults.emptyText);
    if (text.slice(0, 8).includes("\0")) {
      refuse("", jsonFaults.binaryText);
    }
    return JSON.parse(toStrict(text.replace(/^\uFEFF/, ""))) as Data;
  }
  // The compact form is not one that people edit, and the search would add a fifth to its load.
  const compact = text.startsWith(`{"reflectory":`) && !text.includes("\n");
  if (!compact && mayRepeatNames(text, data)) toStrict(text);
  return data;
}
