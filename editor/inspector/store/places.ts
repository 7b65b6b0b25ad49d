import { Link, mapChildren, memo, type Data, type Field } from "../../../runtime/internal.js";
import { sourceOf, type Edits } from "./edits.js";

/**
 * What finds an object again after a reload. It starts at an object that the host has given: its
 * class, its data file or name, and how many such came before it. Each step from there is a field's
 * key and a position among the objects that the field refers to.
 */
export type Place = [type: string, name: string, index: number, ...steps: [string, number][]];

export function isPlace(data: unknown): data is Place {
  return Array.isArray(data) && data.slice(3).every(Array.isArray);
}

/** Outlives an inspector, so that editing a name does not make its object another. */
const firstNames = new WeakMap<object, string>();

/** The field with this key, today or formerly. */
export function fieldNamed(fields: readonly Field[], key: string): Field | undefined {
  return (
    fields.find((each) => each.key === key) ??
    fields.find(({ name, was }) => [name, ...was].includes(key))
  );
}

/** Gives objects their places, and finds the object in a place. */
export class Places {
  readonly #given = new WeakMap<object, Place>();
  readonly #counts = new Map<string, number>();
  #roots: object[] = [];

  constructor(private readonly edits: Edits) {}

  /** Takes the objects that the host gives now. Each keeps the place that it got first. */
  see(objects: object[]): void {
    const { schema, catalog } = this.edits.store;
    this.#roots = objects.filter((object) => schema.registry.of(object));
    for (const object of this.#roots) {
      memo(this.#given, object, (): Place => {
        const { id } = schema.registry.require(object);
        const name = memo(firstNames, object, () => {
          const source = sourceOf(object);
          return source ? [source.file, ...source.at].join() : (catalog.ownName(object) ?? "");
        });
        const index = this.#counts.get(`${id} ${name}`) ?? 0;
        this.#counts.set(`${id} ${name}`, index + 1);
        return [id, name, index];
      });
    }
  }

  /** There is none for an object that only an edit has brought in. */
  of(wanted: object): Place | undefined {
    const found = new Map(this.#roots.map((root) => [root, this.#given.get(root)!]));
    for (const [object, place] of found) {
      if (found.has(wanted)) break;
      for (const field of this.#fields(object)) {
        this.#linked(object, field).forEach((target, index) =>
          memo(found, target, (): Place => [...place, [field.key, index]]),
        );
      }
    }
    return found.get(wanted) ?? this.#given.get(wanted);
  }

  /** `onStep` hears of each field that leads to the object. */
  find(
    [type, name, index, ...steps]: Place,
    onStep?: (owner: object, field: Field) => void,
  ): object | undefined {
    const id = this.edits.store.schema.registry.find(type)?.id;
    let object = this.#roots.find((root) =>
      this.#given.get(root)!.every((part, at) => part === [id, name, index][at]),
    );
    for (const [key, position] of steps) {
      const field = fieldNamed(this.#fields(object), key);
      if (!field) return undefined;
      onStep?.(object!, field);
      object = this.#linked(object!, field)[position];
    }
    return object;
  }

  #fields(object: object | undefined): readonly Field[] {
    return this.edits.store.schema.registry.of(object)?.fields ?? [];
  }

  /** What a field referred to before any edit, as it will after a reload. */
  #linked(object: object, { name }: Field): object[] {
    const targets: object[] = [];
    const visit = (data: Data | undefined): unknown =>
      data instanceof Link ? targets.push(data.target) : mapChildren(data, visit);
    const edit = this.edits.get(object, name);
    visit(edit ? edit.former : this.edits.store.read(object)[name]);
    return targets;
  }
}
