import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, Link, mapChildren, put, sameData, type Data } from "../data/data.js";
import { collectInvalid } from "../data/describe.js";
import {
  compareIds,
  DOCUMENT_FORMAT,
  rowPath,
  type DocumentData,
  type Row,
  type Versions,
} from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { LostTarget, noteId, origins, UnknownObject, type Origin } from "../data/origin.js";
import { ReflectError, refuse, type Problem } from "../error.js";
import { Writer, type Sink } from "./writer.js";

export interface SaveOptions {
  /**
   * Names the document, so that others refer to its objects instead of copying them. It defaults to
   * the name of the document that the value was loaded from.
   */
  document?: string | undefined;
}

/** Something that takes an id: an object, or the target of a dangling reference. */
interface Entry {
  target: object;
  binding: ClassBinding | undefined;
  origin: Origin | undefined;
  /** Shared by every reference to the target, so that its id can be settled last. */
  reference: { $ref: string };
  row: Row | undefined;
}

class DocumentSink implements Sink {
  readonly entries = new Map<object, Entry>();
  readonly used = new Set<ClassBinding>();
  /** Versions that only loaded data knows: those of unknown classes, and of unknown bases. */
  readonly saved = new Map<string, Versions>();

  constructor(
    readonly registry: Registry,
    readonly isForeign: (target: object, document: string) => boolean,
  ) {}

  refer(target: object, binding?: ClassBinding): Data {
    const known = this.entries.get(target);
    if (known) return known.reference;
    const origin = origins.get(target);
    const document = origin?.source.name;
    if (document !== undefined && this.isForeign(target, document)) {
      return { $ref: origin!.id, $document: document };
    }
    if (!origin && target instanceof LostTarget) return target.reference;
    const reference = { $ref: String(this.entries.size + 1) };
    this.entries.set(target, { target, binding, origin, reference, row: undefined });
    return reference;
  }

  use(binding: ClassBinding, saved?: Versions): void {
    this.used.add(binding);
    if (saved) this.saved.set(binding.id, saved);
  }

  adopt(data: Data): Data {
    if (data instanceof Link) return this.refer(data.target, this.registry.of(data.target));
    if (!isPlain(data) || typeof data.$type !== "string") {
      return mapChildren(data, (child) => this.adopt(child));
    }
    const { $versions, ...rest } = data;
    const binding = this.registry.find(data.$type);
    if (binding) this.use(binding, $versions as Versions | undefined);
    else if ($versions) {
      if (!sameData(this.saved.get(data.$type) ?? $versions, $versions)) {
        refuse(data.$type, "Objects of this unknown class were loaded at two different versions");
      }
      this.saved.set(data.$type, $versions as Versions);
    }
    return mapChildren<Data, Data>(rest, (child) => this.adopt(child));
  }

  types(): Record<string, Versions> {
    const types = new Map(this.saved);
    for (const { id, version, bases } of this.used) {
      const versions = [
        ...bases.map((base) => [base, this.registry.find(base)!.version] as const),
        ...Object.entries(this.saved.get(id)?.bases ?? {}).filter(([b]) => !this.registry.find(b)),
      ];
      types.set(id, versions.length > 0 ? { version, bases: sorted(versions) } : { version });
    }
    return sorted([...types]);
  }
}

function sorted<Value>(entries: (readonly [string, Value])[]): Record<string, Value> {
  const record: Record<string, Value> = {};
  for (const [key, value] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) put(record, key, value);
  return record;
}

/** Gives each loaded object its id back, and numbers the others above all that were ever used. */
function settleIds(entries: Entry[]): void {
  const taken = new Set<string>();
  let highest = 0;
  for (const { origin } of entries) highest = Math.max(highest, origin?.source.highestId ?? 0);
  for (const { origin, reference, row } of entries) {
    reference.$ref = origin && !taken.has(origin.id) ? origin.id : String(++highest);
    taken.add(reference.$ref);
    if (row) row.$id = reference.$ref;
  }
}

/** Makes the objects members of a named document, so that others can refer to them. */
function enrol(entries: Entry[], name: string): void {
  const home = entries.find((entry) => entry.origin?.source.name === name)?.origin?.source;
  const source = home ?? { name, highestId: 0 };
  for (const { target, origin, reference } of entries) {
    noteId(source, reference.$ref);
    if ((origin?.source.name ?? name) === name) origins.set(target, { id: reference.$ref, source });
  }
}

/** All that `value` reaches, as a document. */
export function saveDocument(
  registry: Registry,
  value: object,
  options: SaveOptions,
): DocumentData {
  const roots: readonly object[] = Array.isArray(value) ? value : [value];
  const homes = new Set<string | undefined>();
  for (const root of roots) homes.add(origins.get(root)?.source.name);
  homes.delete(undefined);
  const home = homes.size === 1 ? [...homes][0] : undefined;
  const name = options.document ?? home;
  if (name === "") refuse("document", "A document's name cannot be empty");

  const given = new Set(homes.size > 1 ? roots : []);
  const sink = new DocumentSink(
    registry,
    (target, document) => document !== name && document !== home && !given.has(target),
  );
  const writer = new Writer(registry, sink);
  const root = writeRoot(registry, writer, value);
  const kept = keptDocuments.get(value);
  sink.adopt(kept?.orphans ?? null);

  const objects: Row[] = [];
  let loaded = false;
  // The map grows while it is walked, so a chain of any length needs no recursion.
  for (const entry of sink.entries.values()) {
    const { target, binding, reference } = entry;
    loaded ||= entry.origin !== undefined;
    writer.id = reference.$ref;
    if (binding) {
      sink.use(binding);
      entry.row = writer.fields(target, binding) as Row;
    } else if (target instanceof UnknownObject) {
      entry.row = sink.adopt({ ...target.data, $id: reference.$ref }) as Row;
    }
    if (entry.row) objects.push(entry.row);
  }
  if (loaded) {
    settleIds([...sink.entries.values()]);
    objects.sort((a, b) => compareIds(a.$id, b.$id));
  }

  if (writer.failed) {
    const problems: Problem[] = [];
    collectInvalid(root, "root", problems);
    for (const row of objects) collectInvalid(row, rowPath(row), problems);
    // An invalid stand-in is never written, so it is no problem.
    if (problems.length > 0) throw new ReflectError(problems);
  }
  if (name !== undefined) enrol([...sink.entries.values()], name);
  return {
    reflectory: DOCUMENT_FORMAT,
    ...kept?.header,
    ...(name !== undefined && { document: name }),
    profile: "authoring",
    types: sink.types(),
    root,
    objects,
  };
}

/** A root is a struct, an object with identity, or a list of these. */
export function writeRoot(registry: Registry, writer: Writer, value: unknown): Data {
  const write = (item: unknown): Data => {
    const binding = registry.of(item);
    return binding && isStruct(binding) ? writer.struct(item) : writer.reference(item);
  };
  return Array.isArray(value) ? writer.list(value, write) : write(value);
}
