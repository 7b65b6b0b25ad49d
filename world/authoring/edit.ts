import type { Registry } from "../../runtime/index.js";
import {
  coreFaults,
  memo,
  put,
  refuse,
  versionsOf,
  type Data,
  type DataObject,
  type DocumentData,
  type Row,
  type Versions,
} from "../../runtime/internal.js";
import type { Expander } from "../content/expand.js";
import { headOf, isInstance, keyOf, type InstanceRow, type Override } from "../content/instance.js";
import { Library, rowsOf } from "../content/library.js";
import {
  closure,
  idOf,
  mapReferences,
  ownedIn,
  referenceTo,
  underTodaysNames,
} from "../content/references.js";
import { checkName } from "./documents.js";
import { editFaults } from "./faults.js";
import { highestIdOf, withUsedIds } from "./used-ids.js";

/** Rows to be added to a document. `top` has the ids of the outermost ones. */
export interface Fragment {
  top: string[];
  rows: Row[];
  types: Record<string, Versions>;
}

/** One document while it is being changed. Its rows are replaced, never changed in place. */
export class DocumentDraft {
  readonly rows: Map<string, Row>;
  types: Record<string, Versions>;

  constructor(readonly before: DocumentData) {
    this.rows = new Map(rowsOf(before));
    this.types = before.types;
  }

  include({ rows, types }: Omit<Fragment, "top">): void {
    for (const row of rows) this.rows.set(row.$id, row);
    this.types = { ...types, ...this.types };
  }
}

/** `data` as the file of `home` stores it: references into `home` do not name the document. */
export function asStored<Whole extends Data>(data: Whole, home: string): Whole {
  return mapReferences(data, (reference) =>
    referenceTo(idOf(reference), reference.$document === home ? undefined : reference.$document),
  );
}

/** One change to any number of documents. Only `finish` gives a result, so a throw changes nothing. */
export class Edit {
  readonly registry: Registry;
  readonly library: Library;
  readonly #drafts = new Map<string, DocumentDraft>();

  /** `expander` shows the documents as they were before. */
  constructor(
    readonly expander: Expander,
    readonly newId: () => string,
  ) {
    this.library = expander.library;
    this.registry = this.library.registry;
  }

  draft(name: string): DocumentDraft {
    return memo(this.#drafts, name, () => {
      if (!this.library.documents.has(name)) refuse(name, editFaults.noSuchDocument);
      return new DocumentDraft(this.library.writable(name).document);
    });
  }

  create(name: string, root: Data, { rows, types }: Omit<Fragment, "top">): void {
    checkName(this.library.documents, name);
    const header = { reflectory: 1, document: name, profile: "authoring" } as const;
    this.#drafts.set(name, new DocumentDraft({ ...header, types, root, objects: rows }));
  }

  /** An object as a game would have seen it before this edit. */
  row(name: string, id: string): Row {
    if (!this.library.documents.has(name)) refuse(name, editFaults.noSuchDocument);
    const row = this.expander.row(name, id) ?? refuse(name, editFaults.noSuchObject(id));
    return underTodaysNames(this.registry.find(row.$type), row);
  }

  /** The instance that an object comes from, unless the object is its document's own. */
  instanceOf(name: string, id: string): InstanceRow | undefined {
    const row = this.draft(name).rows.get(headOf(id));
    return isInstance(row) ? row : undefined;
  }

  /** Replaces an instance's override of one of its objects. */
  override(name: string, id: string, change: (override: Override) => Override): void {
    const instance = this.instanceOf(name, id)!;
    const [key, { $type }] = [keyOf(id), this.row(name, id)];
    const binding = this.registry.find($type) ?? refuse(name, coreFaults.unknownClass($type));
    const old = instance.overrides?.[key];
    if (
      old &&
      (this.library.migrated(name).conflicts.has(old) || this.registry.find(old.type) !== binding)
    ) {
      refuse(name, editFaults.unusableOverride(id));
    }
    const today: Override = {
      type: binding.id,
      ...versionsOf(this.registry, binding),
      fields: underTodaysNames(binding, old?.fields ?? {}),
      added: underTodaysNames(binding, old?.added ?? {}),
    };
    const overrides = { ...instance.overrides };
    put(overrides, key, change(today));
    this.draft(name).rows.set(instance.$id, { ...instance, overrides });
  }

  /** Stores a field's value, in the row or as an override. Rows that lose their owner are deleted. */
  store(name: string, id: string, field: string, value: Data): void {
    const { rows } = this.draft(name);
    this.deletingOrphans(name, headOf(id), () => {
      if (!this.instanceOf(name, id)) {
        const row = rows.get(id)!;
        rows.set(id, { ...underTodaysNames(this.registry.find(row.$type), row), [field]: value });
        return;
      }
      this.override(name, id, (override) => {
        const { [field]: _, ...added } = override.added!;
        return { ...override, fields: { ...override.fields, [field]: value }, added };
      });
    });
  }

  /** Deletes the rows that the row `id` owns before `change` and no longer after it. */
  deletingOrphans(name: string, id: string, change: () => void): void {
    const { rows } = this.draft(name);
    const before = this.ownedBy(rows.get(id)!);
    change();
    const after = new Set(this.ownedBy(rows.get(id)!));
    const lost = before.filter((other) => !after.has(other));
    for (const other of this.owned(name, lost).keys()) if (!after.has(other)) rows.delete(other);
  }

  /** The ids that a stored row owns: for an instance, those in its overrides. */
  ownedBy = (row: Row): string[] => {
    if (!isInstance(row)) return ownedIn(this.registry, row);
    return Object.values(row.overrides ?? {}).flatMap(({ type, fields, added = {} }) => [
      // An overridden struct may still hold the prefab's own object.
      ...ownedIn(this.registry, { ...fields, $type: type } as DataObject).filter(
        (id) => headOf(id) !== row.$id,
      ),
      ...Object.values(added).flatMap((items) => items.map(idOf)),
    ]);
  };

  /** These stored rows, with all that they own. */
  owned(name: string, ids: readonly string[]): Map<string, Row> {
    const { rows } = this.draft(name);
    return closure(ids, (id) => rows.get(id), this.ownedBy);
  }

  finish(): Library {
    const documents = new Map(this.library.documents);
    // Whatever an edit wrote is at today's version. Saving leaves out the classes that are not used.
    const classes = [...this.registry.classes()];
    const today = Object.fromEntries(
      classes.map((each) => [each.id, versionsOf(this.registry, each)]),
    );
    for (const [name, { before, rows, types }] of this.#drafts) {
      const after = { ...before, types: { ...today, ...types }, objects: [...rows.values()] };
      documents.set(name, withUsedIds(after, highestIdOf(before)));
    }
    return new Library(this.registry, documents);
  }
}
