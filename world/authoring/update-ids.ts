// An object that moves into a prefab gets a path for its id, so references to it must be updated.
import { attempt, Fault, type Row } from "../../runtime/internal.js";
import { headOf, innerId, isInstance, keyOf, outerId, type Base } from "../content/instance.js";
import { idOf, mapReferences, referencesIn, referenceTo, renamed } from "../content/references.js";
import type { Edit } from "./edit.js";

/** The ids, present and former, for the `was` list of an instance that takes these rows over. */
export function formerIds(rows: Iterable<Row>): string[] {
  return [...rows].flatMap((row) => [row.$id, ...((isInstance(row) && row.was) || [])]);
}

function updateIdsIn(edit: Edit, other: string, chain: string[], to: (id: string) => string): void {
  const name = chain.at(-1)!;
  const { rows } = edit.draft(other);
  const bases = new Map<string, Base>();
  for (const [id, row] of rows) {
    const base = isInstance(row) && edit.library.baseOf(other, row);
    let next = mapReferences(row, (reference) =>
      reference.$document === name ? referenceTo(to(idOf(reference)), name) : reference,
    );
    if (isInstance(next) && base && !(base instanceof Fault) && base.document === name) {
      bases.set(id, base);
      const moved = (key: string): string => keyOf(outerId(id, base, to(innerId(base, key))));
      const entries = Object.entries(next.overrides ?? {});
      const overrides = entries.map(([key, each]) => [moved(key), each]);
      next = { ...next, overrides: Object.fromEntries(overrides) };
    }
    rows.set(id, next);
  }
  // Two documents of definitions may each derive from the other.
  if (bases.size === 0 || chain.includes(other)) return;
  const outer = (id: string): string => {
    const base = bases.get(headOf(id));
    return base ? outerId(headOf(id), base, to(innerId(base, keyOf(id)))) : id;
  };
  updateIds(edit, other, outer, chain);
}

/** Maps ids of `name` through `to`, in references and overrides, there and in dependent documents. */
export function updateIds(
  edit: Edit,
  name: string,
  to: (id: string) => string,
  chain: string[] = [],
): void {
  const { rows } = edit.draft(name);
  for (const [id, row] of rows) rows.set(id, renamed(row, to));
  if (edit.library.isScene(name)) return;
  for (const [other, { objects }] of edit.library.documents) {
    if (other === name || !referencesIn(objects).some(({ $document }) => $document === name))
      continue;
    // A document that cannot be opened cannot be edited. It is kept as it is, and reported later.
    if (attempt(() => edit.library.writable(other))) updateIdsIn(edit, other, [...chain, name], to);
  }
}
