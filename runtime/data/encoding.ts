export type TextEncoding = "utf-8" | "utf-16le" | "utf-16be";

interface DecodeOptions {
  /** By default, what `encodingOf` finds. */
  encoding?: TextEncoding;
  /** Throws on bytes that would otherwise be replaced. */
  fatal?: boolean;
  /** Keeps a byte order mark in the text. */
  ignoreBOM?: boolean;
}

/** Every host has `TextDecoder`, though the language does not. */
declare const TextDecoder: new (
  encoding: string,
  options: DecodeOptions,
) => { decode(bytes: Uint8Array): string };

/** UTF-16 shows in its byte order mark, or else in the zero half of its first character. */
export function encodingOf([first, second]: Uint8Array): TextEncoding {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** The text of a file in UTF-8 or UTF-16, without its byte order mark. */
export function decodeText(bytes: Uint8Array, options: DecodeOptions = {}): string {
  return new TextDecoder(options.encoding ?? encodingOf(bytes), options).decode(bytes);
}
