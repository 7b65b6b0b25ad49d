import type { ObjectModel } from "../../model/model.js";
import { mapShape, type Shape } from "../../model/shape.js";
import { pascalCase } from "../syntax/symbols.js";

/** The object types of one class or value type, under names that are unique within it. */
export class ObjectTable {
  /** By the checker's type, or by a package's model of it. */
  private readonly entries = new Map<object, { name: string; model: ObjectModel }>();

  /** The name of `source` in the table. It is added before it is filled, as it may contain itself. */
  intern(
    source: object,
    wanted: string,
    fill: (name: string) => ObjectModel["properties"],
  ): string {
    const known = this.entries.get(source);
    if (known) return known.name;
    const stem = pascalCase(wanted) || "Data";
    const taken = new Set([...this.entries.values()].map(({ name }) => name));
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}${count}`;
    const model: ObjectModel = { properties: [] };
    this.entries.set(source, { name, model });
    model.properties = fill(name);
    return name;
  }

  /** Takes over a shape from a package's model, with the object types that it names there. */
  adopt(shape: Shape, objects: Record<string, ObjectModel>): Shape {
    const adoptPart = (part: Shape): Shape => this.adopt(part, objects);
    return mapShape(shape, adoptPart, (name) => {
      const source = objects[name] ?? { properties: [] };
      return this.intern(source, name, () =>
        source.properties.map((each) => ({ ...each, shape: adoptPart(each.shape) })),
      );
    });
  }

  /** Whether a shape has data without a schema, also within its object types. */
  holdsUntyped(shape: Shape): boolean {
    const pending = new Set([shape]);
    const addPart = (part: Shape): Shape => (pending.add(part), part);
    const addProperties = (name: string): string => {
      for (const property of this.toModel()[name]?.properties ?? []) addPart(property.shape);
      return name;
    };
    for (const each of pending) mapShape(each, addPart, addProperties);
    return [...pending].some((each) => each.shape === "untyped");
  }

  /** Returns a function that forgets all that is entered from now on. */
  checkpoint(): () => void {
    const { size } = this.entries;
    return () => [...this.entries.keys()].slice(size).forEach((key) => this.entries.delete(key));
  }

  toModel(): Record<string, ObjectModel> {
    return Object.fromEntries([...this.entries.values()].map(({ name, model }) => [name, model]));
  }
}
