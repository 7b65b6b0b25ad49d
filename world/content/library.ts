import { ReflectError, type Problem, type Registry } from "../../runtime/index.js";
import {
  attempt,
  coreFaults,
  Fault,
  memo,
  migrate,
  problemAt,
  runSteps,
  stepsFrom,
  type DataObject,
  type DocumentData,
  type Row,
  type Step,
  type Versions,
} from "../../runtime/internal.js";
import { contentFaults } from "./faults.js";
import {
  checkInstance,
  ENTITY,
  headOf,
  innerId,
  INSTANCE,
  isInstance,
  keyOf,
  overridePath,
  PREFAB,
  ROOT_KEY,
  SCENE,
  versionsOf,
  type Base,
  type InstanceRow,
  type Override,
} from "./instance.js";
import { migrateOverride } from "./migrate-override.js";
import { closure, idOf, localId, localIdsIn, underTodaysNames } from "./references.js";

/** A document at today's versions, but for the overrides that could not be brought there. */
export interface Migrated {
  document: DocumentData;
  /** Why each of those is left as it was. */
  conflicts: Map<Override, Fault>;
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
    if (other !== row) return [problemAt(row, coreFaults.sameId(other))];
    if (authored && (row.$id.includes("/") || row.$id === ROOT_KEY)) {
      return [problemAt(row, contentFaults.invalidId)];
    }
    return isInstance(row) ? checkInstance(row) : [];
  });
}

/** The documents of a game by name, as plain data. It is never changed: an edit makes another. */
export class Library {
  readonly #migrated = new Map<string, Migrated>();
  readonly #structsMigrated = new Map<string, DocumentData | undefined>();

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
    const document = migrate(registry, saved);
    const conflicts = new Map<Override, Fault>();

    const upgrade = (row: InstanceRow, key: string, override: Override): Override => {
      const binding = registry.find(override.type);
      const steps = binding ? stepsFrom(registry, binding, override) : [];
      if (steps instanceof Fault) problems.push(problemAt(overridePath(row, key), steps));
      if (steps instanceof Fault || steps.length === 0) return override;
      const { version: _, bases: __, fields, ...rest } = override;
      const today = { ...rest, ...versionsOf(registry, binding!) };
      if (!fields) return today;
      const base = this.#baseFields(name, row, key, steps, 0);
      const result = migrateOverride(binding!, steps, fields, base);
      if (!(result instanceof Fault)) return { ...today, fields: result };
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
    return { document: changed ? { ...document, objects } : document, conflicts };
  }

  /** The fields that an override lies over, unmigrated, if they are due for the very same steps. */
  #baseFields(
    home: string,
    instance: InstanceRow,
    key: string,
    steps: Step[],
    depth: number,
  ): DataObject | undefined {
    const base = this.baseOf(home, instance);
    // A prefab that contains itself is reported when it is expanded.
    if (base instanceof Fault || depth > this.documents.size + 100) return undefined;
    const document = this.#withStructsMigrated(base.document);
    const id = innerId(base, key);
    const row = document && rowsOf(document).get(headOf(id));
    if (!row) return undefined;
    const isDue = (type: string, versions: Versions | undefined): boolean => {
      const binding = this.registry.find(type);
      const due = binding && versions && stepsFrom(this.registry, binding, versions);
      if (!Array.isArray(due) || due.length !== steps.length) return false;
      return due.every(({ owner, version }, at) => {
        return owner === steps[at]!.owner && version === steps[at]!.version;
      });
    };
    if (!isInstance(row)) {
      const { $id: _, $type, ...fields } = row;
      return isDue($type, document.types[$type]) ? fields : undefined;
    }
    const under = this.#baseFields(base.document, row, keyOf(id), steps, depth + 1);
    const override = row.overrides?.[keyOf(id)];
    if (!under || !override?.fields) return under;
    if (!isDue(override.type, override)) return undefined;
    const binding = this.registry.find(override.type);
    return { ...underTodaysNames(binding, under), ...underTodaysNames(binding, override.fields) };
  }

  /** A document as its rows' steps find it. One that fails is reported when it is migrated itself. */
  #withStructsMigrated(name: string): DocumentData | undefined {
    const saved = this.documents.get(name)!;
    const onlyStructs: typeof runSteps = (data, ...rest) =>
      "$id" in data ? data : runSteps(data, ...rest);
    return memo(this.#structsMigrated, name, () => {
      if (checkIds(saved).length > 0) return undefined;
      return attempt(() => ({
        ...saved,
        objects: migrate(this.registry, saved, onlyStructs).objects,
      }));
    });
  }
}
