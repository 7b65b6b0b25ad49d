// A field or a property of the untyped type `object | null` has two flags before its value, or three if it has `?` or `!`.
// Some files state the layout with three for both. `docs/format.md` has how such a file is read.
import { fieldNamed } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { versionsOf } from "../bindings/versions.js";
import { sameData, type Data } from "../data/data.js";
import type { Header } from "./header.js";
import { fieldsIn, layoutOf, type FieldLayout, type Layout } from "./layout.js";
import type { SavedClass } from "./to-plain.js";

/** The layout that may be wrong. */
const DOUBTFUL = /^\["optional",\["nullable",\["optional",(\d+)]]]$/;
/** Any layout with two flags or three. */
const FLAGS = /\["optional",\["nullable",\["\w+",(\d+)]]]|\["nullable",\["optional",(\d+)]]/g;

function entriesOf(layout: Layout | undefined): FieldLayout[] {
  return (layout as unknown[] | undefined)?.[0] === "fields" ? fieldsIn(layout!) : [];
}

function hasTwoFlags([, layout]: FieldLayout): boolean {
  return JSON.stringify(layout).startsWith(`["nullable",["optional"`);
}

/** For a doubtful layout, one that reads a value after two flags or three. The third is a 1, as is the variant of a number. */
function afterFlags(layout: Layout, table: Layout[]): Layout | undefined {
  const place = Number(DOUBTFUL.exec(JSON.stringify(layout))?.[1]);
  const untyped = table[place] as unknown[] | undefined;
  return untyped?.[2] === "number"
    ? (untyped.map((variant, at) => (at === 2 ? place : variant)) as Layout)
    : undefined;
}

/** The entries with a doubtful layout, each with its `afterFlags`, its class's place in the file, and its place in that class's table. */
function doubtsIn(
  classes: SavedClass[],
): [FieldLayout, value: Layout, at: number, place: number][] {
  return classes.flatMap(([, table], at) =>
    table.flatMap((layout, place) =>
      entriesOf(layout).flatMap((entry): ReturnType<typeof doubtsIn> => {
        const value = afterFlags(entry[1], table);
        return value ? [[entry, value, at, place]] : [];
      }),
    ),
  );
}

/** Lets each doubtful layout read either number of flags. */
export function correctLayouts(classes: SavedClass[] = []): void {
  for (const [entry, value] of doubtsIn(classes)) entry[1] = ["optional", ["nullable", value]];
}

/** Settles the doubtful layouts of the fields that have two flags today. Only so can `null` be told from `undefined`. */
export function correctByClasses(this: Registry, { types, classes = [] }: Header): void {
  const doubts = doubtsIn(classes);
  if (doubts.length === 0) return;
  const saved = types as Record<string, Data>;
  // Another version may have had another type, and its step has to find what was saved.
  const bindings = classes.map(([id]) => {
    const binding = this.find(id);
    const isSame = binding?.create && sameData(saved[id], versionsOf(this, binding) as Data);
    return isSame ? binding : undefined;
  });
  const today = bindings.map((each) => (each ? layoutOf(this, each) : []));
  const outline = (tables: Layout[][]): string => JSON.stringify(tables).replace(FLAGS, "$1$2");
  const isUnchanged = outline(today) === outline(classes.map(([, table]) => table));
  for (const [entry, value, at, place] of doubts) {
    const name = (place === 0 ? fieldNamed(bindings[at], entry[0])?.name : undefined) ?? entry[0];
    // In a class that has changed, an object type may have moved, so each with such a name has to agree.
    const owners = isUnchanged || place === 0 ? [today[at]![place]] : today[at]!.slice(1);
    const heirs = owners.flatMap(entriesOf).filter(([each]) => each === name);
    if (heirs.length > 0 && heirs.every(hasTwoFlags))
      entry[1] = isUnchanged ? heirs[0]![1] : ["nullable", ["nullable", value]];
  }
}
