import { Warning } from "./warning.js";

/** Every host has it, though the language does not. */
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

/** What Windows-1252 has from 0x80 to 0x9F. Not every host's decoder knows it from Latin-1. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

/** The text of a file as editors save it: UTF-8, UTF-16 in either order, or the Windows code page. */
export function decode(file: string | Uint8Array | ArrayBuffer, warnings: Warning[] = []): string {
  if (typeof file === "string") return file;
  const bytes = new Uint8Array(file);
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero half of its first character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  try {
    return utf8.decode(bytes);
  } catch {
    // Line by line, since two editors may have had a hand in the file.
  }
  const lines: string[] = [];
  for (let start = 0; start < bytes.length;) {
    const line = bytes.subarray(start, bytes.indexOf(0x0a, start) + 1 || undefined);
    start += line.length;
    try {
      lines.push(utf8.decode(line));
    } catch {
      lines.push(
        Array.from(line, (byte) => WINDOWS[byte - 0x80] ?? String.fromCharCode(byte)).join(""),
      );
      const message = "This is not UTF-8, so it was read as Windows-1252";
      warnings.push(new Warning(`line ${lines.length}`, message));
    }
  }
  return lines.join("");
}
