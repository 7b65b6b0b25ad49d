import { isUtf8 } from "node:buffer";
import jsonc from "jsonc-parser";
import { decodeText, encodingOf } from "../../runtime/internal.js";

/** Text in the encoding and with the line ends that the file had: whatever reads it expects those. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const isCrlf = decodeText(original).includes("\r\n");
  return encodeAs(original, isCrlf ? text.replaceAll("\n", "\r\n") : text);
}

/** Text in the encoding that the file had, and with its byte order mark. */
export function encodeAs(original: Buffer, text: string): Buffer {
  const [first] = original;
  const marked = first === 0xef || first === 0xff || first === 0xfe ? `\uFEFF${text}` : text;
  const encoding = encodingOf(original);
  if (encoding === "utf-16be") return Buffer.from(marked, "utf16le").swap16();
  return Buffer.from(marked, encoding);
}

/** Where the text of a file that is neither UTF-8 nor UTF-16 first has a character replaced. */
export function findUndecoded(bytes: Buffer, text: string): number | undefined {
  return encodingOf(bytes) !== "utf-8" || isUtf8(bytes) ? undefined : text.indexOf("\uFFFD");
}

export function hasComments(text: string): boolean {
  return jsonc.stripComments(text) !== text;
}
