import {
  decodeText,
  describeValue,
  encodingOf,
  expected,
  MAX_SIZE,
  refuse,
  type TextEncoding,
} from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import type { Source } from "./model.js";

export type Encoding = "string" | TextEncoding;

function refuseUtf32([a, b, c, d]: Uint8Array): void {
  if ((a === 0 && b === 0 && (c || d)) || (a && c === 0 && d === 0 && (b === 0 || b === 0xfe))) {
    refuse({ line: 1 }, limonFaults.utf32Xml);
  }
}

/** The line of the first bad byte: the first place where decoding and encoding changes anything. */
function damagedLine(bytes: Uint8Array, encoding: TextEncoding): number {
  const options = { encoding, ignoreBOM: true };
  const again = encode(decodeText(bytes, options), encoding) as Uint8Array;
  const at = bytes.findIndex((byte, index) => byte !== again[index]);
  return decodeText(bytes.subarray(0, at), options).split(/\r\n?|\n/).length;
}

/** The text keeps its byte order mark and line ends, so that `encode` gives the same bytes back. */
export function decode(source: Source): { text: string; encoding: Encoding } {
  if (typeof source !== "string" && !ArrayBuffer.isView(source)) {
    refuse("", expected("text or a Uint8Array", describeValue(source)));
  }
  // A few bytes short of the limit are too many as well: no engine's strings hold them.
  if (source.length > MAX_SIZE - 32) refuse("", limonFaults.xmlTooLarge);
  if (typeof source === "string") return { text: source, encoding: "string" };
  refuseUtf32(source);
  const encoding = encodingOf(source);
  try {
    return { text: decodeText(source, { fatal: true, ignoreBOM: true }), encoding };
  } catch (error) {
    return refuse(
      { line: damagedLine(source, encoding) },
      limonFaults.undecodedXml(encoding),
      error,
    );
  }
}

export function encode(text: string, encoding: Encoding): Source {
  if (encoding === "string") return text;
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) {
    view.setUint16(at * 2, text.charCodeAt(at), encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}
