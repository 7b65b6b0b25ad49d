import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isList, isPlain, Link, MAX_DEPTH, put, type DataObject } from "../data/data.js";
import { quote } from "../data/describe.js";
import { DOCUMENT_KEYS, type DocumentData, type Row } from "../data/document.js";
import { keptDocuments } from "../data/kept.js";
import { noteId, noteRoot, Origins, UnknownObject } from "../data/origin.js";
import { problemAt, ReflectError, refuse, warnInConsole, type Problem } from "../error.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import { documentFaults } from "../problems/document-faults.js";
import type { Class } from "../value-type.js";
import { Builder, type ContextOption } from "./builder.js";
import { DROPPED, HIDDEN, type Notice } from "./cursor.js";
import { migrate } from "./migrate.js";
import { Reader } from "./reader.js";
import { Table, type Resolve, type Slot } from "./table.js";

/** The options of `fromJson` and `fromBinary`. */
export interface LoadOptions<Root = unknown> extends ContextOption {
  /** The class that the saved object must have. Write `[Turret]` for a list of them. */
  as?: Class<Root> | readonly [Class<Root>] | undefined;
  /** Called for each problem that does not stop the load. The default prints it to the console. */
  onWarning?: ((warning: Problem) => void) | undefined;
  /**
   * Finds an object of another document. A reference that it does not find stays unresolved, and is
   * written again by the next save.
   */
  resolve?: Resolve | undefined;
  /**
   * An existing object, or a list of them, to fill instead of building new ones. The objects that
   * they hold are filled too, where they match saved ones.
   */
  into?: Root | readonly Root[] | undefined;
  /**
   * With `into`, it is called after the load for each existing object that the file does not have.
   */
  // oxlint-disable-next-line no-explicit-any
  onDrop?: ((object: any) => void) | undefined;
}

function createObjects(registry: Registry, rows: Row[], table: Table, reader: Reader): void {
  const { slots, source } = table;
  rows.forEach((row, place) => {
    const { $id: id, $type: type } = row;
    const known = registry.find(type);
    reader.start(row);
    if (known && isStruct(known)) {
      reader.problems.push(problemAt(row, documentFaults.structAsRow(type)));
    }
    const other = slots.get(id)?.row;
    if (other) reader.problems.push(problemAt(row, documentFaults.sameId(other)));
    const isGiven = reader.builder.tried?.slots.get(id)!.reached ?? true;
    const live = reader.builder.matches?.[place];
    const self =
      isGiven && known?.create && !isStruct(known) ? reader.create(known, row, live) : undefined;
    const target = self ?? new UnknownObject(type);
    const slot: Slot = { id, source, row, target, live, binding: self && known, reached: false };
    slots.add(id, slot);
    if (self && self === live) reader.builder.live!.log.noteOrigin(self);
    Origins.set(target, slot);
    noteId(source, id);
  });
}

export function isWanted(as: NonNullable<LoadOptions["as"]>, item: unknown): boolean {
  const { prototype } = (Array.isArray(as) ? as[0] : as) as Class;
  return Object.prototype.isPrototypeOf.call(prototype, item as object);
}

function readRoot(
  registry: Registry,
  reader: Reader,
  { root }: DocumentData,
  as: LoadOptions["as"],
): unknown {
  const wanted: Class<unknown> | undefined = Array.isArray(as) ? as[0] : as;
  if (Array.isArray(as) && !Array.isArray(root)) refuse("root", expected("a list", "one object"));
  reader.start("root", root);
  reader.item = reader.builder.live?.roots;
  const read = (): unknown => (reader.atReference() ? reader.reference() : reader.struct());
  const value = Array.isArray(root) ? reader.list<unknown[]>(read) : read();
  if (value === HIDDEN || value === DROPPED) {
    const last = reader.warnings.at(-1)?.fault ?? documentFaults.retiredClass;
    reader.problems.push(problemAt("root", documentFaults.nothingToLoad(last.cause ?? last)));
  } else if (wanted) {
    const name = registry.of(Object.create(wanted.prototype as object))?.id ?? wanted.name;
    (isList(value) ? value : [value]).forEach((item: unknown, index) => {
      if (!item || isWanted(wanted, item)) return;
      const fault = expected(`a ${quote(name)}`, `a ${quote(registry.require(item).id)}`);
      reader.problems.push(problemAt(isList(value) ? ["root", index] : "root", fault));
    });
  }
  return value;
}

/** Warnings that repeat are reported once, with the count of their places. */
function report(reader: Reader, onWarning = warnInConsole): void {
  const groups = new Map<unknown, [first: Notice, more: number]>();
  for (const warning of reader.warnings) {
    const key = warning.repeats ? String(warning.fault) : warning;
    const [first, more] = groups.get(key) ?? [warning, -1];
    groups.set(key, [first, more + 1]);
  }
  for (const [{ path, fault }, more] of groups.values()) {
    onWarning(problemAt(path, more > 0 ? documentFaults.repeated(fault, more) : fault));
  }
}

/** A document whose objects exist and are not yet filled, so that others can refer to them. */
export interface Loading {
  registry: Registry;
  document: DocumentData;
  table: Table;
  reader: Reader;
}

/** The root, and the objects whose `afterLoad` is due. */
export type Built = [root: unknown, loaded: [object, ClassBinding][]];

/** Creates every object and then fills each, so that cycles and long chains need no recursion. */
export function startLoading(
  registry: Registry,
  saved: DocumentData,
  resolve: Resolve | undefined,
  builder: Builder = new Builder(registry),
  createReader = (table: Table): Reader => new Reader(registry, table, builder),
  TableClass: typeof Table = Table,
): Loading {
  const document = migrate(registry, saved);
  const table = new TableClass(registry, document, resolve);
  const reader = createReader(table);
  createObjects(registry, document.objects, table, reader);
  refuseProblems(reader);
  return { registry, document, table, reader };
}

export function refuseProblems(reader: Reader): void {
  const { problems } = reader;
  const cause = problems.find(({ code }) => code === "threw")?.fault!.details[1];
  if (problems.length > 0) throw new ReflectError(problems, cause ? { cause } : undefined);
}

/** The root, and the rows that nothing leads to. */
export type Read = [root: unknown, orphans: Link[]];

/** Reads the root and the rows, or refuses. */
export function readObjects(loading: Loading, as: LoadOptions["as"]): Read {
  const { registry, document, table, reader } = loading;
  const value = readRoot(registry, reader, document, as);

  let filled = 0;
  const fillReached = (): void => {
    while (filled < table.reached.length) {
      const { row, target, live, binding } = table.reached[filled++]!;
      reader.start(row!);
      if (binding) reader.fillInstance(target, binding, row!, live);
      else {
        const data = table.keep(row!, -1);
        if (isPlain(data)) (target as UnknownObject).data = data;
        else reader.problems.push(problemAt(row!, coreFaults.tooDeep(MAX_DEPTH)));
      }
    }
  };
  fillReached();

  // A row that only retired data led to goes with it. One that nothing ever led to is kept.
  const orphans: Link[] = [];
  if (filled < table.slots.all.length && !reader.builder.isTrial) {
    const mentioned = table.mentionedBy(document.root);
    for (const slot of table.slots.all) {
      if (slot.reached || mentioned.has(slot.id) || registry.isRetired(slot.row!.$type)) continue;
      reader.start(slot.row!);
      reader.warn(coreFaults.kept(documentFaults.orphan, "It"));
      orphans.push(new Link(table.reach(slot)));
      fillReached();
    }
  }
  reader.checkVersions?.(document.types);
  // What setters refuse is listed with the rest.
  if (reader.problems.length > 0) reader.builder.finishSetters?.(loading, value);
  refuseProblems(reader);
  return [value, orphans];
}

export function fillObjects(loading: Loading, options: LoadOptions): Built {
  return finishObjects(loading, readObjects(loading, options.as), options);
}

/** Keeps what the document holds beside its objects, and reports the warnings. */
export function finishObjects(
  loading: Loading,
  [value, orphans]: Read,
  options: LoadOptions,
): Built {
  const { document, table, reader } = loading;
  reader.builder.finishSetters?.(loading, value);
  const header: DataObject = {};
  for (const [key, data] of Object.entries(document)) {
    if (!DOCUMENT_KEYS.includes(key)) put(header, key, data);
  }
  if (orphans.length + Object.keys(header).length > 0) {
    keptDocuments.set(value as object, { orphans, header });
  }
  noteRoot(value, table.source, document.highestId);
  report(reader, options.onWarning);

  const loaded = reader.structs;
  table.reached.forEach((slot) => {
    slot.row = undefined;
    if (slot.binding?.afterLoad) loaded.push([slot.target, slot.binding]);
  });
  return [value, loaded];
}
