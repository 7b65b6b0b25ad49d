import { eastAsianWidth } from "get-east-asian-width";

/** One source line as a terminal shows it, and the cells of it to underline. */
export interface Excerpt {
  text: string;
  indent: number;
  width: number;
}

/** How many characters of a long line are shown, and how many of those precede the mark. */
const WINDOW = 120;
const LEAD = 40;

/** `from` and `to` are offsets into the line. At least one cell is marked. */
export function excerpt(line: string, from: number, to: number): Excerpt {
  from = Math.min(Math.max(from, 0), line.length);
  const start = wholeCharacter(line, Math.max(0, Math.min(from - LEAD, line.length - WINDOW)));
  const end = wholeCharacter(line, Math.min(line.length, start + WINDOW));
  to = Math.min(Math.max(to, from), end);

  const before = (start > 0 ? "..." : "") + printable(line.slice(start, from));
  const marked = printable(line.slice(from, to));
  const after = printable(line.slice(to, end)) + (end < line.length ? "..." : "");
  return {
    text: (before + marked + after).trimEnd(),
    indent: cells(before),
    width: Math.max(1, cells(marked)),
  };
}

/** Keeps text from a user's file from moving the cursor, changing colours or reordering a line. */
export function printable(text: string): string {
  return text.replaceAll("\t", "    ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** Steps back from the middle of a surrogate pair. */
function wholeCharacter(line: string, offset: number): number {
  return (line.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

function cells(text: string): number {
  let total = 0;
  for (const character of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")) {
    total += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return total;
}
