import { isStruct } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isList, isPlain, Link, mapChildren, sameData, type Data } from "../data/data.js";
import {
  compareIds,
  DOCUMENT_FORMAT,
  type DocumentData,
  type Row,
  type Versions,
} from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { LostTarget, Origins, rootSources, UnknownObject } from "../data/origin.js";
import { ReflectError, refuse, type Problem } from "../error.js";
import { collectInvalid } from "../problems/core-faults.js";
import { documentFaults } from "../problems/document-faults.js";
import type { idGap } from "./id-gap.js";
import { ObjectTable, type SaveOptions } from "./object-table.js";
import { leaveOut } from "./profile.js";
import { Writer, type Sink } from "./writer.js";

export class DocumentSink extends ObjectTable implements Sink {
  /** One for each member, shared by all that refer to it, so that its id can be settled last. */
  readonly references: { $ref: string }[] = [];
  readonly isSave: boolean = this.options.profile === "save";

  refer(target: object): Data {
    const place = this.add(target);
    if (typeof place !== "number") return { $ref: place.id, $document: place.source.name! };
    return (this.references[place] ??= { $ref: String(place + 1) });
  }

  adopt(data: Data): Data {
    if (data instanceof Link) {
      const { target } = data;
      const outward = target instanceof LostTarget && !Origins.get(target);
      return outward ? target.reference : this.refer(target);
    }
    if (!isPlain(data) || typeof data.$type !== "string") {
      return mapChildren(data, (child) => this.adopt(child));
    }
    const { $versions, ...rest } = data;
    const binding = this.registry.find(data.$type);
    if (binding && this.isSave) leaveOut(binding, rest, true);
    if (binding) this.use(binding, $versions as Versions | undefined);
    else if ($versions) {
      if (!sameData(this.saved?.get(data.$type) ?? $versions, $versions)) {
        refuse(data.$type, documentFaults.mixedVersions);
      }
      (this.saved ??= new Map()).set(data.$type, $versions as Versions);
    }
    return mapChildren<Data, Data>(rest, (child) => this.adopt(child));
  }
}

/** All that `value` reaches, as a document. */
export function saveDocument(
  registry: Registry,
  value: object,
  options: SaveOptions,
  gap?: typeof idGap,
  moved?: Set<object>,
): DocumentData {
  return writeDocument(new DocumentSink(registry, value, options, moved), value, gap);
}

/** Without `gap`, new objects get the very next ids. */
export function writeDocument(sink: DocumentSink, value: object, gap?: typeof idGap): DocumentData {
  const { registry, members, references, name } = sink;
  const writer = new Writer(registry, sink);
  const root = writeRoot(registry, writer, value);
  const kept = keptDocuments.get(value);
  sink.adopt(kept?.orphans ?? null);

  const objects: Row[] = [];
  /** A hash of how many objects each row is the first to refer to. */
  let layout = 0;
  for (let place = 0; place < members.length; place++) {
    layout = (layout * 31 + members.length) | 0;
    const member = (sink.current = members[place]!);
    const binding = registry.of(member);
    writer.id = references[place]!.$ref;
    if (binding) {
      sink.use(binding);
      objects.push(writer.fields(member, binding) as Row);
    } else if (member instanceof UnknownObject) {
      objects.push(sink.adopt({ ...member.data, $id: writer.id }) as Row);
    }
  }
  if (!writer.failed && sink.findMoved?.())
    return saveDocument(registry, value, sink.options, gap, sink.moved);
  // Under a new root, loaded objects make a new document, which no branch has.
  const isLoaded = (): boolean =>
    !!rootSources.get(value) || (isList(value) ? value : [value]).some((each) => Origins.get(each));
  const ids = sink.ids((known) =>
    gap && isLoaded()
      ? gap(
          objects.filter(({ $id }) => !known[+$id - 1]),
          layout,
        )
      : 0,
  );
  if (ids) {
    for (const numbered of objects) numbered.$id = ids[Number(numbered.$id) - 1]!;
    references.forEach((reference, place) => (reference.$ref = ids[place]!));
    objects.sort((a, b) => compareIds(a.$id, b.$id));
  }

  if (writer.failed) {
    const problems: Problem[] = [];
    collectInvalid(root, ["root"], problems);
    for (const row of objects) collectInvalid(row, [row], problems);
    // An invalid stand-in is never written, so it is no problem.
    if (problems.length > 0) throw new ReflectError(problems);
  }
  sink.enrol(ids);
  return {
    reflectory: DOCUMENT_FORMAT,
    ...kept?.header,
    ...(name !== undefined && { document: name }),
    profile: sink.isSave ? "save" : "authoring",
    ...(sink.highestId && { highestId: sink.highestId }),
    types: sink.types(),
    root,
    objects,
  };
}

/** A root is a struct, an object with identity, or a list of these. */
function writeRoot(registry: Registry, writer: Writer, value: unknown): Data {
  const write = (item: unknown): Data => {
    const binding = registry.of(item);
    return binding && isStruct(binding) ? writer.struct(item) : writer.reference(item);
  };
  return isList(value) ? writer.list(value, write) : write(value);
}
