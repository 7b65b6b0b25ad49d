import { ReflectError, type Problem, type Registry } from "../../runtime/index.js";
import {
  documentFaults,
  Fault,
  memo,
  migrate,
  newerVersion,
  problemAt,
  stepsFrom,
  versionsOf,
  type ClassBinding,
  type DocumentData,
  type Row,
} from "../../runtime/internal.js";
import { contentFaults } from "./faults.js";
import {
  checkInstance,
  ENTITY,
  headOf,
  INSTANCE,
  isInstance,
  overridePath,
  PREFAB,
  ROOT_KEY,
  SCENE,
  typesIn,
  type Base,
  type InstanceRow,
  type Override,
} from "./instance.js";
import { OverrideMigration } from "./override-migration.js";
import { closure, idOf, localId, localIdsIn } from "./references.js";

/** A document at today's versions, but for the overrides that could not be brought there. */
export interface Migrated {
  document: DocumentData;
  /** Why each of those is left as it was. */
  conflicts: Map<Override, Fault>;
  /** The fields that a step made NaN or `undefined`, and that are left out. */
  warnings: Problem[];
}

const indexes = /* @__PURE__ */ new WeakMap<Row[], Map<string, Row>>();

/** A document's rows by id. Documents are never changed in place, so this is made once. */
export function rowsOf({ objects }: DocumentData): Map<string, Row> {
  return memo(indexes, objects, () => new Map(objects.map((row) => [row.$id, row])));
}

/** The rows that a document's root leads to. `next` is as for `closure`. */
export function reachable(document: DocumentData, next?: (row: Row) => string[]): Map<string, Row> {
  const rows = rowsOf(document);
  return closure(localIdsIn(document.root), (id) => rows.get(id), next);
}

export function rootOf(document: DocumentData): Row | undefined {
  const id = localId(document.root);
  return id === undefined ? undefined : document.objects.find(({ $id }) => $id === id);
}

function checkIds(document: DocumentData): Problem[] {
  const rows = rowsOf(document);
  // Elsewhere an id is opaque. Here it may become a step of a path.
  const authored =
    document.profile === "authoring" &&
    document.objects.some(({ $type }) => $type === ENTITY || $type === INSTANCE);
  if ((document.types[INSTANCE]?.version ?? 1) > 1) {
    return [problemAt(["types", INSTANCE], contentFaults.newerInstances)];
  }
  return document.objects.flatMap((row): Problem[] => {
    const other = rows.size < document.objects.length ? rows.get(row.$id)! : row;
    if (other !== row) return [problemAt(row, documentFaults.sameId(other))];
    if (authored && (row.$id.includes("/") || row.$id === ROOT_KEY)) {
      return [problemAt(row, contentFaults.invalidId)];
    }
    return isInstance(row) ? checkInstance(row) : [];
  });
}

/** The documents of a game by name, as plain data. It is never changed: an edit makes another. */
export class Library {
  readonly #migrated = new Map<string, Migrated>();
  readonly #sound = new Map<string, Map<string, Row> | undefined>();
  readonly #overrides = new OverrideMigration(this, (name) => this.#soundRows(name));

  constructor(
    readonly registry: Registry,
    readonly documents: ReadonlyMap<string, DocumentData>,
  ) {}

  /** The names of the documents whose root has this class, in order. */
  named(type: string): string[] {
    const names = [...this.documents.keys()].sort();
    return names.filter((name) => rootOf(this.documents.get(name)!)?.$type === type);
  }

  isScene(name: string): boolean {
    const document = this.documents.get(name);
    return document !== undefined && rootOf(document)?.$type === SCENE;
  }

  /** What an instance in the document `home` copies, or why there is no such thing. */
  baseOf(home: string, { of }: InstanceRow): Base | Fault {
    const { $document: document = home } = of;
    const saved = this.documents.get(document);
    if (!saved) return contentFaults.missingPrefab(document);
    const id = idOf(of);
    const row = rowsOf(saved).get(id) ?? rowsOf(saved).get(headOf(id));
    if (!row) return contentFaults.missingBase(document, id);
    if (row.$type !== PREFAB) return { document, id, prefab: undefined };
    const root = localId(row.root);
    return root === undefined
      ? contentFaults.rootlessBase(document)
      : { document, id: root, prefab: id };
  }

  /** @throws {ReflectError} if it is malformed, is newer than this build or a step fails. */
  migrated(name: string): Migrated {
    return memo(this.#migrated, name, () => this.#migrate(name));
  }

  #migrate(name: string): Migrated {
    const { registry } = this;
    const saved = this.documents.get(name)!;
    const problems = checkIds(saved);
    if (problems.length > 0) throw new ReflectError(problems);
    const warnings: Problem[] = [];
    const document = migrate(registry, saved, (warning) => warnings.push(warning));
    const conflicts = new Map<Override, Fault>();

    const upgrade = (row: InstanceRow, key: string, override: Override): Override => {
      const binding = registry.find(override.type);
      if (!binding) return override;
      const newer = newerVersion(registry, binding, override);
      if (newer) problems.push(problemAt(overridePath(row, key), newer));
      if (newer || stepsFrom(registry, binding, override).length === 0)
        return withoutRetiredFields(binding, override);
      const { version: _, bases: __, fields, ...rest } = override;
      const today = { ...rest, ...versionsOf(registry, binding) };
      const original = rowsOf(saved).get(row.$id) as InstanceRow;
      const result = fields && this.#overrides.migrated(name, original, key);
      if (!(result instanceof Fault))
        return withoutRetiredFields(binding, result ? { ...today, fields: result } : today);
      conflicts.set(override, result);
      return override;
    };
    let changed = false;
    const objects = document.objects.map((row) => {
      if (!isInstance(row) || !row.overrides) return row;
      const before = Object.entries(row.overrides);
      const after = before.map(([key, override]) => [key, upgrade(row, key, override)] as const);
      if (after.every(([, override], index) => override === before[index]![1])) return row;
      changed = true;
      return { ...row, overrides: Object.fromEntries(after) };
    });
    if (problems.length > 0) throw new ReflectError(problems);
    if (!changed) return { document, conflicts, warnings };
    // The loader would keep, as unreferenced, the rows that only a dropped override led to.
    const [before, now] = [reachable(document), reachable({ ...document, objects })];
    const left = objects.filter(({ $id }) => now.has($id) || !before.has($id));
    const types = { ...typesMadeIn(registry, left), ...document.types };
    return { document: { ...document, types, objects: left }, conflicts, warnings };
  }

  /**
   * A document as it may be saved again.
   * @throws {ReflectError} as `migrated` does, and if a step made NaN or `undefined` of its data.
   */
  writable(name: string): Migrated {
    const migrated = this.migrated(name);
    if (migrated.warnings.length > 0) throw new ReflectError(migrated.warnings);
    return migrated;
  }

  /** A document's rows as they were saved. A malformed one is reported when it is migrated itself. */
  #soundRows(name: string): Map<string, Row> | undefined {
    const saved = this.documents.get(name)!;
    return memo(this.#sound, name, () => (checkIds(saved).length > 0 ? undefined : rowsOf(saved)));
  }
}

/** The versions of the structs in overrides. A step may have made one of a class that the header lacks. */
function typesMadeIn(registry: Registry, rows: Row[]): DocumentData["types"] {
  const entries = [...typesIn(rows.filter(isInstance), false)].flatMap((id) => {
    const binding = registry.find(id);
    return binding ? [[id, versionsOf(registry, binding)] as const] : [];
  });
  return Object.fromEntries(entries);
}

function withoutRetiredFields({ retired }: ClassBinding, override: Override): Override {
  let rest = override;
  for (const part of ["fields", "added"] as const) {
    if (!retired.some((name) => Object.hasOwn(override[part] ?? {}, name))) continue;
    const left = Object.entries(override[part]!).filter(([name]) => !retired.includes(name));
    rest = { ...rest, [part]: Object.fromEntries(left) };
  }
  return rest;
}
