import type { Registry } from "../bindings/registry.js";
import { sameData, type DataObject } from "../data/data.js";
import { checkDocument, DOCUMENT_FORMAT, isName, type DocumentData } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { noteId, Origins } from "../data/origin.js";
import { ReflectError, abortFastPath, refuse } from "../error.js";
import { printDocument } from "../json/print.js";
import { isWanted, type LoadOptions } from "../load/load-document.js";
import { builderFor, finishLoad, loadDocument } from "../load/load.js";
import { survey } from "../load/survey.js";
import { coreFaults } from "../problems/core-faults.js";
import { Fault } from "../problems/fault.js";
import { ObjectTable, type SaveOptions } from "../save/object-table.js";
import { saveDocument } from "../save/save-document.js";
import type { Class } from "../value-type.js";
import type { Input } from "./bytes.js";
import { Decoder } from "./decoder.js";
import { Encoder } from "./encoder.js";
import { seal, unseal } from "./envelope.js";
import { layoutOf } from "./layout.js";
import { toPlain, type SavedClass } from "./to-plain.js";

/** A document's own header, with what its body needs. Without `classes`, it is the whole document. */
type Header = DataObject & { classes?: SavedClass[]; ids?: string[] };

/** The last save's working memory, unless that was large. Growing the buffer anew costs a quarter of a save. */
let spare: Uint8Array | undefined;
const SPARE_LIMIT = 1 << 22;

function encode(registry: Registry, value: object, options: SaveOptions): Uint8Array | undefined {
  const objects = new ObjectTable(registry, value, options);
  const encoder = new Encoder(objects, spare ?? new Uint8Array(1 << 12));
  // A getter might save something too.
  spare = undefined;
  try {
    if (keptDocuments.get(value)) abortFastPath();
    encoder.document(value);
  } catch (error) {
    if (error instanceof ReflectError) throw error;
    return undefined;
  }
  const ids = objects.ids();
  const header = JSON.stringify({
    reflectory: DOCUMENT_FORMAT,
    document: objects.name,
    profile: "authoring",
    types: objects.types(),
    classes: [...objects.used.keys()].map((binding) => [binding.id, layoutOf(registry, binding)]),
    ids,
  });
  const file = seal(header, encoder.bytes.subarray(0, encoder.at));
  if (encoder.bytes.length <= SPARE_LIMIT) spare = encoder.bytes;
  objects.enrol(ids);
  return file;
}

/**
 * Like `toJson`, but small and fast. The bytes describe themselves, so they load in later builds.
 * @throws {ReflectError} if a value does not have its field's type.
 */
export function toBinary(registry: Registry, value: object, options: SaveOptions = {}): Uint8Array {
  const direct = encode(registry, value, options);
  if (direct) return direct;
  // `saveDocument` names what is wrong. It also forgets kept data that has been assigned, hence the second try.
  const document = saveDocument(registry, value, options);
  return encode(registry, value, options) ?? seal(printDocument(document, true), new Uint8Array());
}

/**
 * Reads a file that today's classes would have written, or aborts the fast path with no trace left.
 * The function that it returns ends the load.
 */
function decode(
  registry: Registry,
  header: Header,
  body: Input,
  options: LoadOptions,
): () => unknown {
  const { classes = abortFastPath(), ids, document } = header;
  const today = new ObjectTable(registry, [], {});
  const bindings = classes.map(([id, table]) => {
    const binding = registry.find(id) ?? abortFastPath();
    today.use(binding);
    return JSON.stringify(layoutOf(registry, binding)) === JSON.stringify(table)
      ? binding
      : abortFastPath();
  });
  if (!sameData(header.types, today.types()) || header.reflectory !== DOCUMENT_FORMAT)
    abortFastPath();
  if (document !== undefined && !isName(document)) abortFastPath();
  if (ids !== undefined && !(ids.every(isName) && new Set(ids).size === ids.length))
    abortFastPath();

  const { as, into, resolve } = options;
  const source = { name: document as string | undefined, highestId: 0 };
  const idAt = (place: number): string => ids?.[place] ?? String(place + 1);
  const builder = builderFor(registry, bindings, options);
  const live = builder.undo && survey(registry, into, source.name);
  // Live objects are taken in the order of their places, so no id may say otherwise.
  live?.objects.forEach(({ self }, place) => {
    const id = Origins.get(self)?.id;
    if (id && id !== idAt(place)) abortFastPath();
  });

  let decoder: Decoder;
  const read = (): unknown => {
    decoder = new Decoder(body, builder, bindings, resolve, live);
    const value = decoder.document();
    const isList = Array.isArray(value);
    if ((Array.isArray(as) && !isList) || (live && Array.isArray(into) !== isList)) abortFastPath();
    if (as && !(isList ? value : [value]).every((item) => isWanted(as, item))) abortFastPath();
    return ids && ids.length !== decoder.members.length ? abortFastPath() : value;
  };
  const finish = (value: unknown): unknown => {
    const { members, loaded } = decoder;
    if (builder.built.length === 0 && !live) builder.built = members;
    if (!ids) source.highestId = members.length;
    for (let place = 0; place < members.length; place++) {
      const id = idAt(place);
      if (ids) noteId(source, id);
      Origins.set(members[place]!, { id, source });
    }
    return finishLoad(builder, [value, loaded], options);
  };
  const value = builder.guard(read);
  if (!builder.isTrial) return () => finish(value);

  // After a trial only a class's own code can fail, and that must not run a second time.
  builder.isTrial = false;
  const readOrRefuse = (): unknown => {
    try {
      return read();
    } catch (error) {
      const fault = error instanceof Fault ? error : coreFaults.threw("The setter", error);
      return refuse(decoder.path(idAt), fault, fault.details[1]);
    }
  };
  return () => finish(builder.guard(readOrRefuse));
}

/** Reports any failure of `read` as damage: a header that passed its checksum and breaks is another program's. */
function orDamaged<Result>(input: Input, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ReflectError) throw error;
    return input.damaged("its header is malformed");
  }
}

function readHeader(input: Input): Header {
  return orDamaged(input, () => JSON.parse(input.text()) as Header);
}

function toDocument(body: Input, header: Header): DocumentData {
  const document = orDamaged(body, () => {
    const { classes, ids, ...rest } = header;
    return body.at < body.bytes.length ? { ...rest, ...toPlain(body, classes!, ids) } : header;
  });
  return checkDocument(document);
}

/** A binary file as plain data, which takes no classes to read. */
export function parseBinary(bytes: Uint8Array): DocumentData {
  const input = unseal(bytes);
  return toDocument(input, readHeader(input));
}

/**
 * Loads what `toBinary` saved, exactly as `fromJson` would load the same document.
 * @throws {ReflectError} if the bytes are cut short, damaged or wrongly typed.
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
  options: LoadOptions = {},
): unknown {
  const input = unseal(bytes);
  const header = readHeader(input);
  let finish: () => unknown;
  try {
    finish = decode(registry, header, input, options);
  } catch {
    return loadDocument(registry, toDocument(input, header), options);
  }
  return finish();
}
