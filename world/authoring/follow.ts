// An object that moves into a prefab gets a path for its id, in its document and in all that stand on that.
import type { Row } from "../../runtime/internal.js";
import { ReflectError } from "../../runtime/index.js";
import { headOf, innerId, isInstance, keyOf, outerId, type Base } from "../content/instance.js";
import { idOf, mapReferences, referencesIn, referenceTo } from "../content/references.js";
import type { Edit } from "./edit.js";

/** What an instance that takes these rows over has to remember of them. */
export function formerIds(rows: Iterable<Row>): string[] {
  return [...rows].flatMap((row) => [row.$id, ...((isInstance(row) && row.was) || [])]);
}

function followIn(edit: Edit, other: string, chain: string[], to: (id: string) => string): void {
  const name = chain.at(-1)!;
  const { rows } = edit.sheet(other);
  const bases = new Map<string, Base>();
  for (const [id, row] of rows) {
    const base = isInstance(row) && edit.library.baseOf(other, row);
    let next = mapReferences(row, (reference) =>
      reference.$document === name ? referenceTo(to(idOf(reference)), name) : reference,
    );
    if (isInstance(next) && typeof base === "object" && base.document === name) {
      bases.set(id, base);
      const moved = (key: string): string => keyOf(outerId(id, base, to(innerId(base, key))));
      const overrides = Object.entries(next.overrides ?? {}).map(([key, each]) => [
        moved(key),
        each,
      ]);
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
  follow(edit, other, outer, chain);
}

/** Leads every reference to an object of `name`, and every override of one, to the id that `to` gives. */
export function follow(
  edit: Edit,
  name: string,
  to: (id: string) => string,
  chain: string[] = [],
): void {
  edit.sheet(name).redirect(to);
  if (edit.library.isScene(name)) return;
  for (const [other, { objects }] of edit.library.documents) {
    if (other === name || !referencesIn(objects).some(({ $document }) => $document === name))
      continue;
    try {
      edit.library.migrated(other);
    } catch (error) {
      // A document that cannot be opened cannot be edited. What it says is kept, and will be reported.
      if (error instanceof ReflectError) continue;
      throw error;
    }
    followIn(edit, other, [...chain, name], to);
  }
}
