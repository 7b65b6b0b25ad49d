import {
  fieldNamed,
  appended,
  attempt,
  Fault,
  faultOf,
  isPlain,
  memo,
  problemAt,
  put,
  refuse,
  type Data,
  type DocumentData,
  type Path,
  type Row,
  type Versions,
} from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { contentFaults } from "./faults.js";
import {
  ENTITY,
  headOf,
  innerId,
  INSTANCE,
  isInstance,
  outerId,
  overridePath,
  ROOT_KEY,
  type Base,
  type InstanceRow,
  type Override,
} from "./instance.js";
import { rowsOf, type Library } from "./library.js";
import {
  closure,
  disowned,
  idOf,
  localIdsIn,
  mapReferences,
  ownedIn,
  underTodaysNames,
  withOwned,
} from "./references.js";

/**
 * A document in which every instance has become the rows that it stands for. Its key `was` has today's
 * id for each that an object had before it moved into a prefab.
 */
export interface Expanded {
  document: DocumentData;
  /** The instances that could not be expanded. `brokenRow` stands in for each. */
  problems: Problem[];
  /** The overrides that have no target any more. They are kept, and do nothing. */
  warnings: Problem[];
  /** The overrides that could not be migrated. They too are kept, and do nothing. */
  conflicts: Problem[];
}

interface Copy extends Pick<Expanded, "warnings" | "conflicts"> {
  rows: Map<string, Row>;
  types: Record<string, Versions>;
  /** Former ids, each with today's. */
  was: [string, string][];
}

type Template = Pick<Copy, "rows" | "types" | "was">;

/** Each reference within `home` as a plain id, paths too. */
export function flatten<Whole extends Data>(data: Whole, home: string): Whole {
  return mapReferences(data, (reference) => {
    const { $ref, $document } = reference;
    if (typeof $ref === "string" && $document !== home) return reference;
    const local = $document === undefined || $document === home;
    return local ? { $ref: idOf(reference) } : { $ref: idOf(reference), $document };
  });
}

/** Copies of a base's rows for the instance `id` in `home`. What they refer to but lack stays shared. */
export function relocate(
  rows: ReadonlyMap<string, Row>,
  base: Base,
  id: string,
  home?: string,
): Map<string, Row> {
  const copies = new Map<string, Row>();
  for (const row of rows.values()) {
    const moved = mapReferences(row, (reference) => {
      const { $document = base.document } = reference;
      const $ref = idOf(reference);
      if ($document === base.document && rows.has($ref)) return { $ref: outerId(id, base, $ref) };
      return $document === home ? { $ref } : { $ref, $document };
    });
    const $id = outerId(id, base, row.$id);
    copies.set($id, { ...moved, $id });
  }
  return copies;
}

/** What stands in for an instance that cannot be expanded: its root, with what the instance says of that. */
export function brokenRow(home: string, { root }: DocumentData, instance: InstanceRow): Row {
  const { $id, of, overrides } = instance;
  const { type, fields, added } = overrides?.[ROOT_KEY] ?? {};
  // The root of a document is never an entity.
  const $type = type ?? (localIdsIn(root).includes($id) ? INSTANCE : ENTITY);
  const name = $type === ENTITY && { name: of.$document ?? home };
  return flatten({ ...name, ...fields, ...added, $id, $type }, home);
}

export function formerIdsOf(expanded: DocumentData): [string, string][] {
  const { was } = expanded as { was?: Data };
  return Object.entries(isPlain(was) ? was : {}).map(([old, id]) => [old, String(id)]);
}

function formerIds({ $id, was = [] }: InstanceRow, base: Base, template: Template): Copy["was"] {
  const outer = (id: string): string => outerId($id, base, id);
  const inherited = template.was.map(([old, id]): [string, string] => [outer(old), outer(id)]);
  if (was.length === 0) return inherited;
  const moved = new Set(was);
  const names = [...[...template.rows.keys()].map((id) => [id, id] as const), ...template.was];
  const own = names.filter(([old, id]) => moved.has(headOf(old)) && old !== outer(id));
  return [...inherited, ...own.map(([old, id]): [string, string] => [old, outer(id)])];
}

/** Replaces instances by rows. Scenes, spawns and the editor all come through here. */
export class Expander {
  readonly #expanded = new Map<string, Expanded>();
  readonly #templates = new Map<string, Template>();
  readonly #copies = new Map<InstanceRow, Copy>();
  /** The instances that are being expanded, the outermost first. */
  readonly #open: [home: string, InstanceRow][] = [];

  constructor(readonly library: Library) {}

  /** @throws {ReflectError} if the document itself cannot be migrated. */
  expand(name: string): Expanded {
    const known = this.#expanded.get(name);
    if (known) return known;
    const { document, warnings } = this.library.migrated(name);
    const whole: DocumentData = { ...document, document: name };
    const expanded: Expanded = {
      document: whole,
      problems: [],
      warnings: [...warnings],
      conflicts: [],
    };
    this.#expanded.set(name, expanded);
    if (document.profile !== "authoring") return expanded;

    whole.root = flatten(document.root, name);
    whole.objects = [];
    const types = new Set<Copy["types"]>();
    const was: Copy["was"][] = [];
    for (const row of document.objects) {
      if (!isInstance(row)) {
        whole.objects.push(flatten(row, name));
        continue;
      }
      try {
        const copy = this.copy(name, row);
        for (const each of copy.rows.values()) whole.objects.push(each);
        types.add(copy.types);
        if (copy.was.length > 0) was.push(copy.was);
        expanded.warnings.push(...copy.warnings);
        expanded.conflicts.push(...copy.conflicts);
      } catch (error) {
        if (!(error instanceof ReflectError)) throw error;
        expanded.problems.push(...error.problems);
        whole.objects.push(brokenRow(name, document, row));
      }
    }
    whole.types = [...types].reduce((all, more) => ({ ...more, ...all }), document.types);
    if (was.length > 0) Object.assign(whole, { was: Object.fromEntries(was.flat()) });
    return expanded;
  }

  /** One expanded row, for which no more than its own instance is expanded. */
  row(name: string, id: string): Row | undefined {
    const rows = rowsOf(this.library.migrated(name).document);
    const own = rows.get(id) ?? rows.get(headOf(id));
    if (isInstance(own)) return this.copy(name, own).rows.get(id);
    return own?.$id === id ? flatten(own, name) : undefined;
  }

  /** @throws {ReflectError} with the chain of documents, if a prefab is missing or contains itself. */
  copy(home: string, instance: InstanceRow): Copy {
    return memo(this.#copies, instance, () => {
      const looped = this.#open.some(([, row]) => row === instance);
      this.#open.push([home, instance]);
      try {
        if (looped) this.#fail(contentFaults.prefabCycle(home));
        return this.#instantiate(home, instance);
      } finally {
        this.#open.pop();
      }
    });
  }

  /** Refuses the outermost instance, and names the documents that led from it to the fault. */
  #fail(fault: Fault, ...last: string[]): never {
    const label = ([home, { $id, of }]: [string, InstanceRow]): string =>
      (of.$document ?? home) === home && last.length === 0 ? `${home}#${$id}` : home;
    const chain = [...this.#open.map(label), ...last];
    refuse(this.#open[0]![1], contentFaults.brokenInstance(fault, chain));
  }

  #template(base: Base): Template {
    const { library } = this;
    const fail = ({ problems: [first] }: ReflectError): never =>
      this.#fail(
        contentFaults.brokenBase(faultOf(first!), first!.path, base.document),
        base.document,
      );
    const { document } = attempt(() => library.migrated(base.document), fail);
    const rows = closure(
      [base.id],
      (id) => (id === base.prefab ? undefined : this.row(base.document, id)),
      base.prefab === undefined ? (row) => ownedIn(library.registry, row) : localIdsIn,
    );
    if (!rows.has(base.id)) {
      this.#fail(contentFaults.missingBase(base.document, base.id), base.document);
    }
    let { types } = document;
    let was: Copy["was"] = [];
    for (const id of rows.keys()) {
      const row = rowsOf(document).get(id);
      if (!isInstance(row)) continue;
      const inner = this.copy(base.document, row);
      types = { ...inner.types, ...types };
      was = was.concat(inner.was);
    }
    return { rows, types, was };
  }

  #instantiate(home: string, instance: InstanceRow): Copy {
    const { registry } = this.library;
    const base = this.library.baseOf(home, instance);
    if (base instanceof Fault) this.#fail(base, instance.of.$document ?? home);
    const template = memo(this.#templates, JSON.stringify(base), () => this.#template(base));
    const rows = relocate(template.rows, base, instance.$id, home);
    const was = formerIds(instance, base, template);
    const copy: Copy = { rows, types: template.types, was, warnings: [], conflicts: [] };
    const applied = new Map<string, Path>();
    const removed: string[] = [];
    for (const [key, override] of Object.entries(instance.overrides ?? {})) {
      const id = outerId(instance.$id, base, innerId(base, key));
      const [path, row] = [overridePath(instance, key), rows.get(id)];
      const conflict = this.library.migrated(home).conflicts.get(override);
      const today = (type: string): string => registry.find(type)?.id ?? type;
      if (registry.isRetired(override.type)) continue;
      if (conflict)
        copy.conflicts.push(problemAt(path, contentFaults.unusedOverride(conflict, "It")));
      if (!row || today(row.$type) !== today(override.type)) {
        const lack = contentFaults.missingTarget(base.document, override.type);
        copy.warnings.push(problemAt(path, contentFaults.unusedOverride(lack, "Its override")));
      } else if (override.removed) removed.push(id);
      else {
        const usable = flatten(conflict ? { ...override, fields: {} } : override, home);
        rows.set(id, this.#overlay(row, usable));
        if (Object.keys({ ...override.fields, ...override.added }).length > 0)
          applied.set(id, path);
      }
    }
    if (instance.overrides) this.#prune(rows, instance.$id, removed);
    for (const [id, path] of applied) {
      const fault = contentFaults.unusedOverride(contentFaults.removedTarget, "Its override");
      if (!rows.has(id)) copy.warnings.push(problemAt(path, fault));
    }
    return copy;
  }

  #overlay(row: Row, { fields = {}, added = {} }: Override): Row {
    const binding = this.library.registry.find(row.$type);
    const whole: Row = { ...underTodaysNames(binding, row), ...underTodaysNames(binding, fields) };
    for (const [saved, items] of Object.entries(added)) {
      const name = fieldNamed(binding, saved)?.name ?? saved;
      put(whole, name, appended(whole[name], items));
    }
    return whole;
  }

  /** Drops what was removed, and what an override of an `inline` field has displaced. */
  #prune(rows: Map<string, Row>, root: string, removed: string[]): void {
    const { registry } = this.library;
    const gone = withOwned(registry, removed, (id) => rows.get(id));
    for (const id of gone.keys()) rows.delete(id);
    const isGone = (id: string): boolean => gone.has(id);
    for (const [id, row] of gone.size > 0 ? rows : [])
      rows.set(id, disowned(registry, row, isGone));
    const reached = closure([root], (id) => rows.get(id));
    for (const id of rows.keys()) if (!reached.has(id)) rows.delete(id);
  }
}
