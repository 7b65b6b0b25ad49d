import { decodeText, encodingOf } from "../data/encoding.js";
import { cvarFaults, Warning } from "./faults.js";

/** What Windows-1252 has from 0x80 to 0x9F. Not every host's decoder knows it from Latin-1. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

/** The text of a file as editors save it: UTF-8, UTF-16 in either order, or the Windows code page. */
export function decode(file: string | Uint8Array | ArrayBuffer, warnings: Warning[] = []): string {
  if (typeof file === "string") return file;
  const bytes = new Uint8Array(file);
  if (encodingOf(bytes) !== "utf-8") return decodeText(bytes);
  const strict = { encoding: "utf-8", fatal: true } as const;
  try {
    return decodeText(bytes, strict);
  } catch {
    // Line by line, since two editors may have had a hand in the file.
  }
  const lines: string[] = [];
  for (let start = 0; start < bytes.length;) {
    const line = bytes.subarray(start, bytes.indexOf(0x0a, start) + 1 || undefined);
    start += line.length;
    try {
      lines.push(decodeText(line, strict));
    } catch {
      lines.push(
        Array.from(line, (byte) => WINDOWS[byte - 0x80] ?? String.fromCharCode(byte)).join(""),
      );
      warnings.push(new Warning({ line: lines.length }, cvarFaults.readAsWindows1252));
    }
  }
  return lines.join("");
}
