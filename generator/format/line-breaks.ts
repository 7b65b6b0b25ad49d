// Prettier keeps a piece of code on one line if it fits, and else breaks it at its outermost bracket.
// So a layout that it chose for one line holds for the same syntax with words of other widths, if all
// that is joined still fits, and all that is broken still would not. The rules here know the common
// breaks. They refuse any other, and any doubtful case, and then Prettier is asked.

export interface Page {
  printWidth: number;
  tabWidth: number;
  bracketSpacing: boolean;
}

interface Line {
  indent: number;
  code: string;
}

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const CLOSES = /^[)\]}]/;
/** A line that has no place to break, and so counts towards the width of what it closes. */
const ONLY_CLOSES = /^(?:[)\]}]+|\} from "_*")[,;]?$/;
const LONE_STRING = /^"_*",?$/;
/** How far a last argument must fit on the first line for a call to stay open around it. */
const ARGUMENT_START = /[{[]|=>/;
/** A key that is less than this much wider than an indent keeps its value beside it. */
const SHORT_KEY = 3;

/** Whether `printed`, a layout that Prettier gave to the same syntax, is also its layout for these words. */
export function hasRightBreaks(printed: string, page: Page): boolean {
  // Only in ASCII is a text as wide as it is long.
  if (/[^\t\r\n -~]/.test(printed)) return false;
  const lines = printed.trimEnd().split(/\r?\n/);
  const [first] = lines as [string];
  if (lines.length === 1)
    return indentOf(first, page) + first.trimStart().length <= page.printWidth;

  const parsed = lines.map((line) => ({
    indent: indentOf(line, page),
    code: line.trimStart().replace(STRING, (text) => `"${"_".repeat(text.length - 2)}"`),
  }));
  return parsed.every((_, at) => isRightLine(parsed, at, page));
}

function indentOf(line: string, { tabWidth }: Page): number {
  let indent = 0;
  for (let at = 0; line[at] === " " || line[at] === "\t"; at++) {
    indent += line[at] === " " ? 1 : tabWidth;
  }
  return indent;
}

function isRightLine(lines: Line[], at: number, page: Page): boolean {
  const [{ indent, code }, next] = [lines[at]!, lines[at + 1]];
  const mayOverflow = LONE_STRING.test(code) && lines[at - 1]?.code.endsWith(":");
  if (indent + code.length > page.printWidth && !mayOverflow) return false;
  // A chain of calls has rules of its own.
  if (/^\.|\)[.?![]/.test(code)) return false;
  if (!next) return true;
  if (next.indent > indent) return !CLOSES.test(code) && mustBreak(lines, at, page);
  return code.endsWith(",") || CLOSES.test(next.code);
}

/** Whether the line at `at` has to end where it does, with the deeper lines below it. */
function mustBreak(lines: Line[], at: number, page: Page): boolean {
  const { indent, code } = lines[at]!;
  let end = at + 1;
  while (end < lines.length && lines[end]!.indent > indent) end++;
  const inner = lines.slice(at + 1, end);
  const closer = lines[end];
  const isClosed = closer?.indent === indent && ONLY_CLOSES.test(closer.code);
  const rest = joined([lines[at]!, ...inner, ...(isClosed ? [closer] : [])], page).slice(
    code.length,
  );
  const room = page.printWidth - indent - code.length;

  if (code.endsWith("{")) return rest.length > room;
  // Numbers fill their lines.
  if (code.endsWith("[")) return rest.length > room && !/^[\d+-]/.test(rest);
  if (code.endsWith("=>") || /^if \(.*\)$/.test(code)) return rest.length > room;
  if (/^[\w$]+:$/.test(code)) {
    const value = inner[0]!.code;
    const isShort = code.length <= page.tabWidth + SHORT_KEY;
    return LONE_STRING.test(value) && !isShort && value.length + 1 > room;
  }
  // A call with one argument may move to the next line whole, if that argument is short.
  const items = inner.filter((line) => line.indent === inner[0]!.indent && !CLOSES.test(line.code));
  if (!code.endsWith("(") || items.length < 2) return false;
  const start = ARGUMENT_START.exec(rest);
  return (start ? start.index + start[0].length : rest.length) > room;
}

/** The lines as Prettier would print them on one. */
function joined(lines: Line[], { bracketSpacing }: Page): string {
  let text = "";
  for (const { code } of lines) {
    const isAtBrace = text.endsWith("{") || code.startsWith("}");
    const isAtBracket = text === "" || /[([]$/.test(text) || CLOSES.test(code);
    if (CLOSES.test(code)) text = text.replace(/,$/, "");
    text += (isAtBrace ? bracketSpacing : !isAtBracket) ? ` ${code}` : code;
  }
  return CLOSES.test(lines.at(-1)!.code) && lines.at(-1)!.indent === lines[0]!.indent
    ? text
    : text.replace(/,$/, "");
}
