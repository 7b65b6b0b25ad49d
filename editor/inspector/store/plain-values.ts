// Live data in the form that `toPlain` gives. That function refuses a reference, and the data of an
// edit that the game has since overwritten has no object to call it on.
import {
  hasMigrations,
  Link,
  mapChildren,
  plainVersionOf,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import type { Store } from "./store.js";

/**
 * Fields of the class `type`, with their inline objects written out, and without the `$type` that a
 * field implies. References stay links, as do the `owners` that enclose the fields.
 */
export function plainFields(
  store: Store,
  type: string,
  fields: DataObject,
  owners: object[],
): DataObject {
  const { schema } = store;
  return mapChildren<Data, Data>(fields, (whole, name) => {
    let node = schema.rows(type).find((row) => row.name === name)?.node;
    while (node && "of" in node) node = node.of;
    const plain = (data: Data): Data => {
      const id = schema.typeOf(data);
      if (!id) return mapChildren(data, plain);
      const self = data instanceof Link && data.target;
      if (self && (node?.shape !== "inline" || owners.includes(self))) return data;
      const result = self
        ? plainFields(store, id, store.read(self), [...owners, self])
        : plainFields(store, id, data as DataObject, owners);
      delete result.$id;
      const binding = schema.registry.find(id)!;
      if (hasMigrations(schema.registry, binding))
        result.$version = plainVersionOf(schema.registry, binding);
      else if (`${(node as { types?: string[] })?.types}` === id) delete result.$type;
      return result;
    };
    return plain(whole);
  }) as DataObject;
}
