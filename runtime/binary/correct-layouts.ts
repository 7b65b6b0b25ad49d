// Some files state one `optional` too many for an untyped field of the type `object | null`: its bytes lack that flag.
import { heldShape } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { fieldsIn, type Layout } from "./layout.js";
import type { SavedClass } from "./to-plain.js";

const DOUBTFUL = /^\["optional",\["nullable",\["optional",\d+]]]$/;

/** Removes that `optional`. A field with `?` or `!` has the same layout rightly, and only today's class can tell. */
export function correctLayouts(this: Registry, classes: SavedClass[] = []): void {
  for (const [id, [own]] of classes) {
    for (const entry of fieldsIn(own!)) {
      const [name, layout] = entry;
      if (!DOUBTFUL.test(JSON.stringify(layout))) continue;
      const field = this.find(id)?.fields.find((each) => [each.name, ...each.was].includes(name));
      if (!field || heldShape(field)[0] !== "optional") entry[1] = (layout as [string, Layout])[1];
    }
  }
}
