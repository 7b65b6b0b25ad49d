import {
  assignData,
  attempt,
  isStruct,
  Link,
  memo,
  Origins,
  Reader,
  rowOf,
  sameData,
  segmentsOf,
  settersOf,
  UnknownObject,
  type ClassBinding,
  type Data,
  type DataObject,
  type Row,
  type Source,
} from "../../../runtime/internal.js";
import { ReflectError, type Registry } from "../../../runtime/index.js";
import {
  brokenRow,
  flatten,
  isInstance,
  isReference,
  mapReferences,
  underTodaysNames,
  type Expander,
  type Reference,
} from "../../../world/internal.js";
import { readFields } from "../../inspector/internal.js";

/** A new or changed row, and its previous version. */
export type RowChange = [row: Row, old: Row | undefined];

/**
 * The objects of one document, kept equal to its rows by changing only what differs. An object whose
 * row is removed is retained, so that an undo brings back the same object that others refer to.
 * A value that cannot be read is left at its default here, and `unreadReason` says why. One that a
 * setter changes is kept, so that an edit beside it does not store the changed value.
 */
export class LiveDocument {
  /** The rows by id, with instances expanded. */
  readonly rows = new Map<string, Row>();
  readonly #objects = new Map<string, object>();
  /** By id, each stored row and the rows that it expands to. */
  readonly #expansions = new Map<string, { stored: Row; rows: Row[] }>();
  readonly #unfilled = new Set<object>();
  /** By object and field, why the row's value could not be read. */
  readonly #unread = new WeakMap<object, Map<string, string>>();
  readonly #source: Source;

  constructor(
    readonly name: string,
    private readonly registry: Registry,
    private readonly resolve: (reference: Reference, document: string) => object,
  ) {
    this.#source = { name, highestId: 0 };
  }

  get(id: string): object | undefined {
    return this.rows.has(id) ? this.#objects.get(id) : undefined;
  }

  all(): object[] {
    return Array.from(this.rows.keys(), (id) => this.#objects.get(id)!);
  }

  /** Why a field shows its default and not its row's value, if it does. */
  unreadReason(object: object, field: string): string | undefined {
    return this.#unread.get(object)?.get(field);
  }

  /** Registers `object` under an id of this document. */
  adopt(id: string, object: object): void {
    Origins.set(object, { id, source: this.#source });
    this.#objects.set(id, object);
  }

  /**
   * Reads the current rows, and creates the objects that are new. Instances are expanded again
   * only if they changed, or if their base is in one of the `affected` documents.
   * @throws {ReflectError} if the document cannot be migrated.
   */
  read(expander: Expander, affected: ReadonlySet<string>): RowChange[] {
    const { objects } = expander.library.migrated(this.name).document;
    const changes: RowChange[] = [];
    for (const stored of objects) {
      const expansion = this.#expansions.get(stored.$id);
      const follows = isInstance(stored) && affected.has(stored.of.$document ?? this.name);
      if (expansion?.stored === stored && !follows) continue;
      const rows = this.#expand(expander, stored);
      for (const row of rows) changes.push([row, this.rows.get(row.$id)]);
      for (const { $id } of expansion?.rows ?? []) this.rows.delete($id);
      for (const row of rows) this.rows.set(row.$id, row);
      this.#expansions.set(stored.$id, { stored, rows });
    }
    if (this.#expansions.size > objects.length) {
      const left = new Set(objects.map(({ $id }) => $id));
      for (const [id, { rows }] of this.#expansions) {
        if (left.has(id)) continue;
        this.#expansions.delete(id);
        for (const { $id } of rows) this.rows.delete($id);
      }
    }
    for (const [row] of changes) this.#create(row);
    return changes;
  }

  /** Sets the objects' values. Call it once every document that they refer to has been read. */
  fill(changes: readonly RowChange[]): void {
    const link = (data: Data): Data =>
      mapReferences(data, (reference) => new Link(this.resolve(reference, this.name)));
    const reader = new Reader(this.registry, {
      resolve: (data) => (isReference(data) ? this.resolve(data, this.name) : undefined),
      keep: link,
      versions: () => undefined,
    });
    const filled: object[] = [];
    const changed: [object, ClassBinding, ...RowChange][] = [];
    for (const [row, old] of changes) {
      const object = this.#objects.get(row.$id)!;
      const binding = this.registry.of(object);
      if (!binding) (object as UnknownObject).data = link(row) as DataObject;
      else if (!this.#unfilled.delete(object)) changed.push([object, binding, row, old]);
      else {
        reader.start(row);
        reader.fillInstance(object, binding, row);
        filled.push(object);
      }
    }
    const { builder, problems } = reader;
    builder.setters?.run([{ members: filled, problems, keepsChanged: true }]);
    const failed = new Set(problems.map((problem) => rowOf(segmentsOf(problem))?.$id));
    // A value of the wrong type leaves its field unset, and only `#patch` restores the default.
    for (const [row] of changes.filter(([{ $id }]) => failed.has($id))) {
      const object = this.#objects.get(row.$id)!;
      changed.push([object, this.registry.require(object), row, undefined]);
    }
    for (const each of changed) this.#patch(...each, link);
  }

  #expand(expander: Expander, stored: Row): Row[] {
    if (!isInstance(stored)) return [flatten(stored, this.name)];
    try {
      return [...expander.copy(this.name, stored).rows.values()];
    } catch (error) {
      if (!(error instanceof ReflectError)) throw error;
      return [brokenRow(this.name, expander.library.documents.get(this.name)!, stored)];
    }
  }

  #create({ $id, $type }: Row): void {
    const binding = this.registry.find($type);
    const known = this.#objects.get($id);
    if (known && this.registry.of(known) === binding) return;
    let object: object | undefined;
    try {
      if (binding && !isStruct(binding)) object = binding.create?.();
    } catch {
      // If the constructor throws, the object is shown as data, like one of an unknown class.
    }
    if (object) this.#unfilled.add(object);
    this.adopt($id, object ?? new UnknownObject($type));
  }

  #patch(
    object: object,
    binding: ClassBinding,
    row: Row,
    old: Row | undefined,
    link: (data: Data) => Data,
  ): void {
    const [now, before] = [row, old].map((each) => each && underTodaysNames(binding, each));
    /** Gives why the values were refused, if they were. */
    const assign = (values: DataObject): string | undefined =>
      attempt(
        () => void assignData(this.registry, object, values, { restore: true, keepsChanged: true }),
        ({ problems }) => problems[0]!.message,
      );
    for (const { name } of binding.fields) {
      if (before && sameData(before[name], now![name])) continue;
      this.#unread.get(object)?.delete(name);
      if (Object.hasOwn(now!, name)) {
        const refusal = assign({ [name]: link(now![name]!) });
        if (refusal === undefined) continue;
        memo(this.#unread, object, () => new Map()).set(name, refusal);
      }
      assign({ [name]: readFields(this.registry, binding.create!())[name]! });
    }
    // Setters may depend on each other's fields, and change them.
    if (settersOf(binding).length > 0) assign(link(now!) as DataObject);
  }
}
