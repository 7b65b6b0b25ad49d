import type { ObjectModel, PropertyModel } from "../model/model.js";
import type { Declared } from "../model/shape.js";
import { memo, reachableFrom, sortedBy, unique } from "../scan/collections.js";
import { camelCase } from "./scope.js";
import { placeOf, type SharedType } from "./shared-types.js";

/** What a file of shared types is rendered from. */
export interface SharedFile {
  stem: string;
  types: Pick<SharedType, "name" | "key" | "content">[];
  /** By key, its own object types and those that it names. */
  objects: Record<string, ObjectModel>;
  /** The keys of the unions that have a variant in a file which imports this one in turn. */
  lazy: string[];
  /** The keys of the tooltips that it imports. */
  tooltips: string[];
}

/** Names a property's doc comment, which is a constant where several object types have that property. */
export function tooltipOf({ documentedIn, key }: PropertyModel, owner: ObjectModel): Declared {
  const home = documentedIn ?? owner.declared!;
  return { ...home, part: (home.part ?? "") + camelCase(`x ${key}`).slice(1) };
}

function objectsIn(types: SharedType[]): [key: string, object: ObjectModel][] {
  return types.flatMap(({ key, content }) => ("object" in content ? [[key, content.object]] : []));
}

function tooltipsIn(types: SharedType[]): SharedType[] {
  return objectsIn(types).flatMap(([, object]) =>
    object.properties.flatMap((property) => {
      if (property.doc === undefined) return [];
      return {
        ...placeOf(tooltipOf(property, object), "tooltip"),
        content: { tooltip: property.doc },
      };
    }),
  );
}

/** The doc comments that more than one property has, through inheritance or type arguments. */
function sharedTooltips(types: SharedType[]): SharedType[] {
  return [...groupBy(tooltipsIn(types), ({ key }) => key).values()]
    .filter((all) => all.length > 1)
    .filter((all) => unique(all.map(({ content }) => JSON.stringify(content))).length === 1)
    .map(([first]) => first!);
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) memo(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** By name, but with a union's variants in source order. */
function inOrder(types: SharedType[]): SharedType[] {
  const sorted = sortedBy(types, ({ name }) => name);
  const byKey = new Map(sorted.map((type) => [type.key, type]));
  const variants = sorted.flatMap(({ content }) =>
    "union" in content ? content.union.variants : [],
  );
  return unique([...variants.flatMap((key) => byKey.get(key) ?? []), ...sorted]);
}

export function sharedFilesOf(found: SharedType[]): SharedFile[] {
  const tooltips = sharedTooltips(found);
  const tooltipKeys = new Set(tooltips.map(({ key }) => key));
  const files = groupBy([...found, ...tooltips], ({ stem }) => stem);
  const importsOf = (stem: string): string[] => files.get(stem)!.flatMap(({ imports }) => imports);
  const objects = new Map(objectsIn(found));

  return sortedBy(files, ([stem]) => stem).map(([stem, all]) => {
    const types = inOrder(all);
    const isLazy = ({ content, imports }: SharedType): boolean =>
      "union" in content &&
      reachableFrom(
        imports.filter((other) => other !== stem),
        importsOf,
      ).has(stem);
    const named = types.flatMap(({ key, objects: others }) => [key, ...others]);
    return {
      stem,
      types: types.map(({ name, key, content }) => ({ name, key, content })),
      objects: Object.fromEntries(
        named.flatMap((key) => (objects.has(key) ? [[key, objects.get(key)!]] : [])),
      ),
      lazy: types.filter(isLazy).map(({ key }) => key),
      tooltips: tooltipsIn(types).flatMap(({ key }) => (tooltipKeys.has(key) ? key : [])),
    };
  });
}
