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

export function hasComments(text: string): boolean {
  return jsonc.stripComments(text) !== text;
}
