import { describeValue } from "../data/describe.js";
import { MAX_SIZE } from "../data/document.js";
import { refuse } from "../error.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import { Input, Output } from "./bytes.js";
import { crc32 } from "./crc.js";
import { binaryFaults } from "./faults.js";

const BINARY_FORMAT = 1;

/** "RFLB", read as a little-endian number. */
const MAGIC = 0x424c4652;

/** Where each part of a file starts. The checksum covers all that follows it. */
const CHECKSUM = 4;
const LENGTH = 8;
const FORMAT = 12;
const HEADER = 13;

/** A file up to its body, from its header's JSON. `seal` adds the length and the checksum. */
export function startOfFile(header: string): Uint8Array {
  const head = new Output(HEADER + header.length + 8);
  head.view.setUint32(head.claim(FORMAT), MAGIC, true);
  head.byte(BINARY_FORMAT);
  head.text(header);
  return head.written();
}

/** A whole file, from its start or its header's JSON. */
export function seal(header: Uint8Array | string, body?: Uint8Array): Uint8Array {
  const start = typeof header === "string" ? startOfFile(header) : header;
  const size = start.length + (body?.length ?? 0);
  if (size > MAX_SIZE) refuse("", coreFaults.tooLarge);
  const file = new Uint8Array(size);
  file.set(start);
  if (body) file.set(body, start.length);
  const view = new DataView(file.buffer);
  view.setUint32(LENGTH, size, true);
  view.setUint32(CHECKSUM, crc32(view, LENGTH), true);
  return file;
}

/** Checks that a file is whole, and gives its bytes from the header on. */
export function unseal(given: Uint8Array | ArrayBuffer): Input {
  const source: unknown = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!ArrayBuffer.isView(source)) refuse("", expected("bytes", describeValue(given)));
  const { buffer, byteOffset, byteLength: size } = source;
  const bytes = new Uint8Array(buffer, byteOffset, size);
  const view = new DataView(buffer, byteOffset, size);
  if (size === 0) refuse("", binaryFaults.emptyFile);
  if (size > MAX_SIZE) refuse("", coreFaults.tooLarge);
  if (size >= CHECKSUM && view.getUint32(0, true) !== MAGIC) {
    refuse("", binaryFaults.notBinary(bytes[0] === 123));
  }
  const length = size < HEADER ? Infinity : view.getUint32(LENGTH, true);
  if (size < length) refuse(`byte ${size}`, binaryFaults.fileCutShort);
  if (size > length) refuse(`byte ${length}`, binaryFaults.damagedFile("it goes on past its end"));
  if (crc32(view, LENGTH) !== view.getUint32(CHECKSUM, true)) {
    refuse("", binaryFaults.damagedFile("its checksum does not match"));
  }
  if (bytes[FORMAT] !== BINARY_FORMAT) {
    refuse("", binaryFaults.newerBinaryFormat(bytes[FORMAT], BINARY_FORMAT));
  }
  return new Input({ bytes, view, at: HEADER });
}
