import { isUtf8 } from "node:buffer";
import jsonc from "jsonc-parser";
import { decodeText } from "../../generator/text.js";

/** Text in the encoding and with the line ends that the file had: whatever reads it expects those. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const [first, second] = original;
  const lines = decodeText(original).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  const marked = first === 0xef || first === 0xff || first === 0xfe ? `\uFEFF${lines}` : lines;
  if (first === 0xfe || first === 0) return Buffer.from(marked, "utf16le").swap16();
  return Buffer.from(marked, first === 0xff || second === 0 ? "utf16le" : "utf8");
}

/** Where the text of a file that is neither UTF-8 nor UTF-16 first has a character replaced. */
export function findUndecoded(bytes: Buffer, text: string): number | undefined {
  const isUtf16 = bytes[0] === 0xff || bytes[0] === 0xfe || bytes[0] === 0 || bytes[1] === 0;
  return isUtf16 || isUtf8(bytes) ? undefined : text.indexOf("\uFFFD");
}

export function hasComments(text: string): boolean {
  return jsonc.stripComments(text) !== text;
}
