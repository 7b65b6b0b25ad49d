import { Link, type Data, type DataObject, type Key } from "../../../runtime/internal.js";
import { idsOf } from "./entries.js";
import { kinds } from "./reading.js";
import type { Store } from "./store.js";

/** For a path of names and indexes into the first target, the id of the handle at each of its steps. */
export function rowIdsAt(store: Store, keys: readonly Key[]): string[] {
  let data: Data | undefined = new Link(store.targets[0]!);
  let id = "";
  return keys.map((key) => {
    const whole =
      data instanceof Link && store.schema.typeOf(data) ? store.read(data.target) : data;
    data = (whole as DataObject | null | undefined)?.[key];
    if (typeof key !== "number") return (id += `.${key}`);
    return (id += `[${kinds.get(whole as object) ? idsOf(whole!)[key] : key}]`);
  });
}
