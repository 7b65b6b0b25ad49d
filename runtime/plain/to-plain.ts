import { accepts, isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, Link, type Data, type DataObject } from "../data/data.js";
import { quote } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { problemAt, ReflectError, refuse, type Problem } from "../error.js";
import { hasMigrations } from "../load/migrate.js";
import { collectInvalid, expected } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Key } from "../problems/path.js";
import { Writer } from "../save/writer.js";
import { plainFaults } from "./faults.js";
import { joinEntries, liveEntriesOf, plainFormOf, type Entry, type PlainAs } from "./form.js";
import type { PlainDocument } from "./to-document.js";
import { plainVersionOf } from "./version.js";
import { Walk, type Place } from "./walk.js";

/** What `JSON.parse` can give. */
export type PlainValue = null | boolean | number | string | PlainValue[] | PlainObject;

/** An object as `JSON.parse` gives it. */
export interface PlainObject {
  [key: string]: PlainValue;
}

/** Turns live data, or a document's, into plain data. */
class Flattener extends Walk {
  protected override readonly renames: boolean = true;
  readonly #problems: Problem[] = [];
  readonly #written = new Set<unknown>();

  /** `follow` gives what a reference leads to. `isTyped` asks for a `$type` where none is needed. */
  constructor(
    registry: Registry,
    private readonly follow: (
      reference: DataObject | Link,
    ) => [target: unknown, data: () => DataObject | undefined],
    private readonly isTyped?: (at: Key[]) => boolean,
  ) {
    super(registry);
  }

  /** @throws {ReflectError} */
  entries(entries: Entry<DataObject | Link>[], named: string | undefined): Entry<Data>[] {
    const flat = entries.map(([at, data]): Entry<Data> => [
      at,
      this.object(data, named, { at, inline: true, isRoot: true }),
    ]);
    for (const [at, data] of flat) collectInvalid(data, ["", ...at], this.#problems);
    if (this.#problems.length > 0) throw new ReflectError(this.#problems);
    return flat;
  }

  protected object(found: DataObject | Link, named: string | undefined, place: Place): Data {
    const { registry } = this;
    let data = found as DataObject | undefined;
    if (found instanceof Link || "$ref" in found) {
      const [target, read] = this.follow(found);
      if (place.inline && this.#written.has(target))
        return this.#fail(place, plainFaults.heldTwice);
      data = place.inline ? read() : undefined;
      if (data) this.#written.add(target);
    }
    if (!data) return this.#fail(place, plainFaults.plainReference);
    const binding = registry.find(data.$type as string);
    if (!binding) return data;
    // A load may have kept fields that the class lacks, which plain data may not have.
    const own = Object.entries(data).filter(([key]) => isFieldOf(binding, key));
    const isVersioned = hasMigrations(registry, binding);
    // Steps find a nested object by its `$type`, also once its field has another name.
    const isTyped =
      binding.id !== named || (isVersioned && !place.isRoot) || this.isTyped?.(place.at);
    return {
      ...(isTyped && { $type: binding.id }),
      ...(isVersioned && { $version: plainVersionOf(registry, binding) }),
      ...this.fields(binding, Object.fromEntries(own), place),
    };
  }

  #fail({ at }: Place, fault: Fault): null {
    this.#problems.push(problemAt(["", ...at], fault));
    return null;
  }
}

function isFieldOf({ fields }: ClassBinding, key: string): boolean {
  return fields.some(({ name, was }) => name === key || was.includes(key));
}

/**
 * Converts an object, a list of objects or a record of objects to plain JSON data, with no ids and
 * no header. Pass the `as` that you will pass to `fromPlain`, so that an object of a subclass gets
 * a `$type`.
 * @throws {ReflectError} if a value does not have its field's type, or a field that is not `inline`
 * refers to an object.
 * @example
 * ```ts
 * toPlain(registry, turret); // gives { range: 12, team: "Red" }
 * ```
 */
export function toPlain(
  registry: Registry,
  value: readonly object[],
  options?: { as?: PlainAs | undefined },
): PlainObject[];
export function toPlain(
  registry: Registry,
  value: object,
  options?: { as?: PlainAs | undefined },
): PlainObject;
export function toPlain(
  registry: Registry,
  value: object,
  { as }: { as?: PlainAs | undefined } = {},
): unknown {
  const form = as && plainFormOf(registry, as);
  const isMarked = !!registry.of(value);
  const holds =
    form?.holds ??
    (isMarked ? "one" : Array.isArray(value) ? "list" : isPlain(value) ? "record" : "one");
  const writer = new Writer(registry);
  const classes = new Set<string>();
  const entries = liveEntriesOf(holds, value).map(([at, self]): Entry<DataObject | Link> => {
    const binding = registry.of(self);
    if (!binding || (form && !accepts([form.binding.id], binding))) {
      const wanted = form ? `a ${quote(form.binding.id)}` : "an object of a marked class";
      refuse(
        ["", ...at],
        expected(
          wanted,
          binding ? `a ${quote(binding.id)}` : registry.describeStranger(self, true),
        ),
      );
    }
    classes.add(binding.id);
    return [at, isStruct(binding) ? writer.fields(self, binding) : new Link(self)];
  });
  const flattener = new Flattener(registry, (reference) => {
    const { target } = reference as Link;
    const binding = registry.of(target);
    return [target, () => binding && writer.fields(target, binding)];
  });
  const named = form?.binding.id ?? (classes.size === 1 ? [...classes][0] : undefined);
  return joinEntries(holds, flattener.entries(entries, named));
}

/**
 * The migrated document of some plain data as plain data again, with just the fields that it has.
 * @throws {ReflectError}
 */
export function documentToPlain(
  registry: Registry,
  { form, roots }: PlainDocument,
  { root, objects }: DocumentData,
  isTyped: (at: Key[]) => boolean,
): Data {
  const rows = new Map<unknown, DataObject>(objects.map((row) => [row.$id, row]));
  const flattener = new Flattener(
    registry,
    (reference) => {
      const { $ref } = reference as DataObject;
      return [$ref, () => rows.get($ref)];
    },
    isTyped,
  );
  const entries = (root as DataObject[]).map((data, index): Entry<DataObject> => [
    roots[index]!,
    data,
  ]);
  return joinEntries(form.holds, flattener.entries(entries, form.binding.id));
}
