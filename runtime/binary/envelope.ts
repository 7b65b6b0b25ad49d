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

/** A whole file, from its header's JSON and its body. */
export function seal(header: string, body: Uint8Array): Uint8Array {
  const head = new Output(new Uint8Array(HEADER + header.length + 8));
  head.claim(FORMAT);
  head.byte(BINARY_FORMAT);
  head.text(header);
  if (head.at + body.length > MAX_SIZE) refuse("", coreFaults.tooLarge);
  const file = new Uint8Array(head.at + body.length);
  file.set(head.bytes.subarray(0, head.at));
  file.set(body, head.at);
  const view = new DataView(file.buffer);
  view.setUint32(0, MAGIC, true);
  view.setUint32(LENGTH, file.length, true);
  view.setUint32(CHECKSUM, crc32(file.subarray(LENGTH)), true);
  return file;
}

/** Checks that a file is whole, and gives its bytes from the header on. */
export function unseal(given: Uint8Array | ArrayBuffer): Input {
  const source: unknown = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!ArrayBuffer.isView(source)) refuse("", expected("bytes", describeValue(given)));
  const { buffer, byteOffset, byteLength: size } = source;
  const [bytes, view] = [
    new Uint8Array(buffer, byteOffset, size),
    new DataView(buffer, byteOffset, size),
  ];
  if (size === 0) refuse("", binaryFaults.emptyFile);
  if (size > MAX_SIZE) refuse("", coreFaults.tooLarge);
  if (size >= CHECKSUM && view.getUint32(0, true) !== MAGIC) {
    refuse("", binaryFaults.notBinary(bytes[0] === 123));
  }
  const length = size < HEADER ? Infinity : view.getUint32(LENGTH, true);
  if (size < length) refuse(`byte ${size}`, binaryFaults.fileCutShort);
  if (size > length) refuse(`byte ${length}`, binaryFaults.damagedFile("it goes on past its end"));
  if (crc32(bytes.subarray(LENGTH)) !== view.getUint32(CHECKSUM, true)) {
    refuse("", binaryFaults.damagedFile("its checksum does not match"));
  }
  if (bytes[FORMAT] !== BINARY_FORMAT) {
    refuse("", binaryFaults.newerBinaryFormat(bytes[FORMAT], BINARY_FORMAT));
  }
  return new Input(bytes, HEADER);
}
