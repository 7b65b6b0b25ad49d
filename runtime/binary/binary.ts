import type { Registry } from "../bindings/registry.js";
import { checkDocument, type DocumentData } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { ReflectError, abortFastPath } from "../error.js";
import { printDocument } from "../json/print.js";
import { openLiveGraph, type OpenLiveGraph } from "../load/into.js";
import type { LoadOptions } from "../load/load-document.js";
import { builderFor, loadDocument } from "../load/load.js";
import { ObjectTable, type SaveOptions } from "../save/object-table.js";
import { saveDocument } from "../save/save-document.js";
import type { Class } from "../value-type.js";
import { Input, Output } from "./bytes.js";
import { correctLayouts } from "./correct-layouts.js";
import { Decoder } from "./decoder.js";
import { Encoder } from "./encoder.js";
import { seal, unseal } from "./envelope.js";
import { readCurrentHeader, writeHeader, type Header } from "./header.js";
import { KeptEncoder, LinkingSink } from "./kept-encoder.js";
import { toPlain } from "./to-plain.js";

/** The last save's working memory, unless that was large. Growing the buffer anew costs a quarter of a save. */
let spare: Output | undefined;
const SPARE_LIMIT = 1 << 22;

/** `fitting` comes from a first try that met kept data. */
function encode(
  registry: Registry,
  value: object,
  options: SaveOptions,
  moved?: Set<object>,
  fitting?: Set<object>,
): Uint8Array | undefined {
  const objects = new (fitting ? LinkingSink : ObjectTable)(registry, value, options, moved);
  const memory = spare ?? new Output(1 << 12);
  const encoder = fitting
    ? Object.assign(new KeptEncoder(objects, memory), { fitting })
    : new Encoder(objects, memory);
  // A getter might save something too.
  spare = undefined;
  try {
    if (options.profile === "save" || keptDocuments.get(value)) abortFastPath();
    encoder.document(value);
  } catch (error) {
    if (error instanceof ReflectError) throw error;
    return undefined;
  }
  // This is the last step that can run a getter, so the memory is free after it.
  const hasMoved = objects.findMoved?.();
  if (encoder.bytes.length <= SPARE_LIMIT) spare = new Output(encoder);
  const { withKept } = encoder;
  if (hasMoved) return encode(registry, value, options, objects.moved);
  if (withKept) {
    // The roots have no entry in the header.
    if (withKept.has(value) && !objects.members.includes(value)) return undefined;
    const others = new Set(objects.members.filter((member) => !withKept.has(member)));
    return fitting ? undefined : encode(registry, value, options, moved, others);
  }
  const ids = objects.ids();
  const file = seal(writeHeader(objects, ids), encoder.written());
  objects.enrol(ids);
  return file;
}

/**
 * Saves what `toJson` saves, as bytes, which are smaller and quicker to write and read. The bytes
 * describe their own layout, so later builds load them.
 * @throws {ReflectError} if a value does not have its field's type.
 * @example
 * ```ts
 * fs.writeFileSync("turret.bin", toBinary(registry, turret));
 * ```
 */
export function toBinary(registry: Registry, value: object, options: SaveOptions = {}): Uint8Array {
  // `saveDocument` names what is wrong. What else the encoder cannot write goes whole into the header.
  return (
    encode(registry, value, options) ??
    seal(printDocument(saveDocument(registry, value, options), true))
  );
}

/** Reads a file that today's classes would have written, or aborts the fast path with no trace left. */
function decode(
  registry: Registry,
  body: Input,
  options: LoadOptions,
  open?: OpenLiveGraph,
): Decoder {
  const header = readCurrentHeader(registry, body);
  const builder = builderFor(registry, header.classes, header.name, options, open);
  const decoder = new (builder.decoderFor?.(Decoder) ?? Decoder)(body, builder, header, options);
  builder.guard(() => decoder.document());
  return decoder;
}

/** With a `registry`, it first tries the layouts as that corrects them. */
function toDocument(start: Input, registry?: Registry): DocumentData {
  const input = new Input(start);
  let document: Header;
  try {
    document = JSON.parse(input.text()) as Header;
    const { classes, ids, ...rest } = document;
    registry?.correctByClasses?.(document);
    correctLayouts(classes);
    if (input.at < input.bytes.length) document = { ...rest, ...toPlain(input, classes!, ids) };
  } catch (error) {
    if (registry) return toDocument(start);
    if (error instanceof ReflectError) throw error;
    // A header that passed its checksum and breaks is another program's.
    return input.damaged("its header is malformed");
  }
  return checkDocument(document);
}

/** A binary file as plain data, which takes no classes to read. */
export function parseBinary(bytes: Uint8Array): DocumentData {
  return toDocument(unseal(bytes));
}

/**
 * Loads the bytes that `toBinary` saved. It takes the options of `fromJson`, and gives the same
 * result.
 * @throws {ReflectError} if the bytes are cut short, damaged or wrongly typed.
 * @example
 * ```ts
 * const bytes = toBinary(registry, turret);
 * fromBinary(registry, bytes, { as: Turret }).range; // gives 12
 * ```
 */
export function fromBinary<Root>(
  registry: Registry,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions<Root> & { as: readonly [Class<Root>] },
): Root[];
export function fromBinary<Roots extends readonly object[] | []>(
  registry: Registry,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions & { into: Roots },
): Roots;
export function fromBinary<Root = unknown>(
  registry: Registry,
  bytes: Uint8Array | ArrayBuffer,
  options?: LoadOptions<Root>,
): Root;
export function fromBinary(
  registry: Registry,
  bytes: Uint8Array | ArrayBuffer,
  options?: LoadOptions,
): unknown {
  return loadBinary(registry, bytes, options, openLiveGraph);
}

/** `fromBinary`, which brings no code for `into` unless it is given `open`. */
export function loadBinary(
  registry: Registry,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
  open?: OpenLiveGraph,
): unknown {
  const input = unseal(bytes);
  let decoder: Decoder;
  try {
    decoder = decode(registry, new Input(input), options, open);
  } catch {
    return loadDocument(registry, toDocument(input, registry), options, open);
  }
  return decoder.finish();
}
