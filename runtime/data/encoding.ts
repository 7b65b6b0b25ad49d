export type TextEncoding = "utf-8" | "utf-16le" | "utf-16be";

/** Every host has it, though the language does not. */
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

/** UTF-16 shows in its byte order mark, or else in the zero half of its first character. */
export function encodingOf([first, second]: Uint8Array): TextEncoding {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** With `fatal`, it throws on bytes that it would otherwise replace. */
export function decoderOf(encoding: TextEncoding, fatal = false): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encoding, { fatal });
}
