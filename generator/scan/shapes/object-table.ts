import type { ObjectModel } from "../../model/model.js";
import { mapShape, type Declared, type Shape } from "../../model/shape.js";
import { pascalCase } from "../syntax/symbols.js";
import { partOf } from "./declared.js";

/** The object types of one class or value type, under names that are unique within it. */
export class ObjectTable {
  /** By the checker's type, or by a package's model of it. */
  private readonly entries = new Map<object, { name: string; model: ObjectModel }>();

  /** The name of `source` in the table. It is added before it is filled, as it may contain itself. */
  intern(source: object, wanted: string, fill: (name: string) => ObjectModel): string {
    const known = this.entries.get(source);
    if (known) return known.name;
    const stem = pascalCase(wanted) || "Data";
    const taken = new Set([...this.entries.values()].map(({ name }) => name));
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}${count}`;
    const model: ObjectModel = { properties: [] };
    this.entries.set(source, { name, model });
    Object.assign(model, fill(name));
    return name;
  }

  /**
   * Takes over a shape from a package's model, with the object types that it names there. `within` is
   * the field in that package. An older model has no `declared`, so the names that it has must do.
   */
  adopt(shape: Shape, objects: Record<string, ObjectModel>, within: Declared): Shape {
    const inPackage = ({ name, part, package: from = within.package! }: Declared): Declared =>
      partOf({ name, package: from }, part ?? "");
    const adopted = mapShape(
      shape,
      (part) => this.adopt(part, objects, within),
      (name) => {
        const source = objects[name] ?? { properties: [] };
        const declared = inPackage(source.declared ?? { name });
        return this.intern(source, name, () => ({
          properties: source.properties.map((each) => ({
            ...each,
            shape: this.adopt(each.shape, objects, partOf(declared, each.key)),
            ...(each.documentedIn && { documentedIn: inPackage(each.documentedIn) }),
          })),
          declared,
          ...(source.oldValues && { oldValues: source.oldValues }),
        }));
      },
    );
    if (adopted.shape === "oneOf") return { ...adopted, declared: inPackage(adopted.declared) };
    if (adopted.shape !== "choice" && adopted.shape !== "union") return adopted;
    const unnamed = adopted.shape === "union" ? within : undefined;
    const declared = adopted.declared ?? (adopted.name ? { name: adopted.name } : unnamed);
    return declared ? { ...adopted, declared: inPackage(declared) } : adopted;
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
