// The three-way merge of one saved value.
import {
  isOneValue,
  isPlain,
  isSound,
  isSparse,
  mapChildren,
  sameData,
  type Data,
  type DataObject,
  type Path,
} from "../../runtime/internal.js";
import { ENTITY, isReference, localId, localIdsIn, SCENE } from "../../world/internal.js";
import { PIPELINE } from "../../world/pipeline/internal.js";
import type { ListKind, MergeHints } from "./hints.js";
import { haveOneLength, interleave, mergeOrder, mergePlaces } from "./order.js";
import { mapThree, otherThan, own, SIDES, sideToTake, type Side, type Three } from "./three.js";

type Maybe = Data | undefined;

/** Where a value lies: in which field of which class, and whether within that field's own value. */
interface Scope {
  type: string;
  field: string;
  isDeeper?: boolean;
  /** A list of references that is empty where it is left out. */
  isAddition?: boolean;
}

/** The usual names of a union's tag, for a class that no lock knows. */
const TAGS = ["kind", "type"];

/** What tells a list's items apart: a reference's target, or the key of a map's entry. */
function keyOf(item: Data): string | undefined {
  if (isReference(item)) return JSON.stringify([item.$ref, item.$document, null]);
  const [key] = Array.isArray(item) && item.length === 2 ? item : [];
  if (isReference(key)) return JSON.stringify([key.$ref, key.$document]);
  return typeof key === "string" || (isPlain(key) && "$class" in key)
    ? JSON.stringify(key)
    : undefined;
}

function isRecord(data: Maybe): data is DataObject {
  return isPlain(data) && !isOneValue(data);
}

function namesOnlyIn(data: DataObject, ...others: DataObject[]): string[] {
  return Object.keys(data).filter((name) => others.every((other) => !Object.hasOwn(other, name)));
}

/** Merges values, and settles each conflict for one side. */
export class ValueMerge {
  /** The paths of the values that both sides changed. */
  readonly conflicts: Path[] = [];

  /** A list holds an object among `disputed` if, and only if, the preferred side's does. */
  constructor(
    readonly prefer: Side,
    readonly disputed: ReadonlySet<string>,
    private readonly schema: MergeHints,
  ) {}

  merge(three: Three<Maybe>, path: Path, scope?: Scope): Maybe {
    const side = sideToTake(three);
    if (side && !this.#mentionsDisputed(three)) return three[side];

    const all = Object.values(three);
    let merged: Maybe;
    if (all.some(isSparse)) merged = this.#sparse(three, path, scope);
    else if (all.every(isRecord)) merged = this.#record(three as Three<DataObject>, path, scope);
    else {
      const isEmptyIfAbsent = scope && (scope.isAddition || isBuiltInList(scope));
      const lists = mapThree(three, (list) => (isEmptyIfAbsent ? (list ?? []) : list));
      if (Object.values(lists).every(Array.isArray))
        merged = this.#list(lists as Three<Data[]>, path, scope, side !== undefined);
    }
    if (merged !== undefined) return merged;
    if (!side) this.conflicts.push(path);
    return three[this.prefer];
  }

  /** The fields of an object or an override of the class `type`. */
  fields(three: Three<DataObject>, path: Path, type: string, isAddition = false): DataObject {
    const scopeOf = (field: string): Scope => ({ type, field, isAddition });
    return this.#members(three, path, scopeOf, () => this.schema.aliases(type, "fields"));
  }

  #mentionsDisputed({ ours = null, theirs = null }: Three<Maybe>): boolean {
    return this.disputed.size > 0 && localIdsIn([ours, theirs]).some((id) => this.disputed.has(id));
  }

  /** Lists with empty slots are merged by index. Where both sides made one longer, the longer length stands. */
  #sparse(three: Three<Maybe>, path: Path, scope: Scope | undefined): Maybe {
    if (!Object.values(three).every((list) => isSparse(list) || Array.isArray(list)))
      return undefined;
    const lists = mapThree(three, (list) =>
      Array.isArray(list) ? { ...list, $length: list.length } : list,
    ) as Three<DataObject>;
    const lengths = mapThree(lists, ({ $length }) => $length as number);
    const side = sideToTake(lengths);
    if (!side && Math.min(lengths.ours, lengths.theirs) < lengths.base) return undefined;
    const $length = side ? lengths[side] : Math.max(lengths.ours, lengths.theirs);
    const inner = scope && { ...scope, isDeeper: true, isAddition: false };
    const known = this.conflicts.length;
    const entries = Object.keys({ ...lists.ours, ...lists.theirs, ...lists.base })
      .filter((key) => key !== "$length")
      .map(
        (key) =>
          [
            key,
            this.merge(
              mapThree(lists, (list) => own(list, key)),
              [...path, key],
              inner,
            ),
          ] as const,
      )
      .filter(([, item]) => item !== undefined);
    const merged = { ...Object.fromEntries(entries), $length } as DataObject;
    if (isSound(merged))
      return entries.length < $length ? merged : entries.map(([, item]) => item!);
    // One side has cut off a slot that the other has filled, which is a conflict of the whole list.
    this.conflicts.length = known;
    return undefined;
  }

  /** An edit to an object of one class, or to one variant of a union, does not apply to another. */
  #record(three: Three<DataObject>, path: Path, scope: Scope | undefined): Maybe {
    const differ = (name: string): boolean =>
      SIDES.some((side) => !sameData(own(three[side], name), own(three.base, name)));
    const { $type } = three.base;
    if (differ("$type")) return undefined;
    if (typeof $type === "string") return this.fields(three, path, $type);
    if (!scope)
      return this.#members(
        three,
        path,
        () => undefined,
        () => new Map(),
      );
    if ([...TAGS, ...this.schema.tags(scope.type)].some(differ)) return undefined;
    // There an object with other keys, or with another kind of value in one, may be of another member.
    const outlines = mapThree(three, (data) =>
      mapChildren<Data, Data>(data, (part) => typeof part),
    );
    const isAlike = SIDES.every((side) => sameData(outlines[side], outlines.base));
    if (!isAlike && this.schema.hasUntaggedObjects(scope.type, scope.field)) return undefined;
    const inner = { ...scope, isDeeper: true };
    return this.#members(
      three,
      path,
      () => inner,
      () => this.schema.aliases(scope.type, "properties"),
    );
  }

  #members(
    three: Three<DataObject>,
    path: Path,
    scopeOf: (name: string) => Scope | undefined,
    aliasesOf: () => Map<string, string>,
  ): DataObject {
    const keys = mapThree(three, Object.keys);
    const isAlike = SIDES.every((side) => sameData(keys[side], keys.base));
    const aliases = isAlike ? new Map<string, string>() : aliasesOf();
    // Names that one object has side by side are those of two fields.
    const doubled = Object.values(keys).flatMap((names) =>
      names.map((name) => aliases.get(name)).filter((id, at, all) => id && all.indexOf(id) < at),
    );
    const idOf = (name: string): string =>
      doubled.includes(aliases.get(name)) ? name : (aliases.get(name) ?? name);
    const names = mapThree(keys, (all) => new Map(all.map((name) => [idOf(name), name])));
    const byId = mapThree(three, (data) =>
      Object.fromEntries(Object.entries(data).map(([name, value]) => [idOf(name), value])),
    );
    const doubtful = isAlike ? new Set<string>() : this.#findRenames(byId, path, scopeOf);

    const entries = interleave([...names.ours.keys()], [...names.theirs.keys()]).map((id) => {
      const values = mapThree(byId, (data) => own(data, id));
      const named = mapThree(names, (each) => each.get(id));
      // A field's name is merged as its value is.
      const side = named.ours && named.theirs ? sideToTake(named) : named.ours ? "ours" : "theirs";
      const name = named[side ?? this.prefer]!;
      if (!side && sideToTake(values)) this.conflicts.push([...path, name]);
      if (doubtful.has(id)) return [name, values[this.prefer]];
      return [name, this.merge(values, [...path, name], scopeOf(name))];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /**
   * Where one side may have renamed what the other changed, and no lock says so, that is a conflict.
   * This gives the old and the new names, which are settled together so that a file never has both.
   */
  #findRenames(
    three: Three<DataObject>,
    path: Path,
    scopeOf: (name: string) => Scope | undefined,
  ): Set<string> {
    const { base } = three;
    const doubtful = SIDES.flatMap((side) => {
      const [mine, other] = [three[side], three[otherThan(side)]];
      const gained = namesOnlyIn(mine, base, other);
      return namesOnlyIn(base, mine).flatMap((name) => {
        if (gained.length === 0 || sameData(own(other, name), base[name])) return [];
        const heirs = gained.filter((each) => sameData(mine[each], base[name]));
        // Both may take a key out of a record, while one adds another.
        const isRemoved = !Object.hasOwn(other, name);
        if (isRemoved && (heirs.length === 0 || scopeOf(name)?.isDeeper)) return [];
        this.conflicts.push([...path, name]);
        return [name, ...(heirs.length > 0 ? heirs : gained)];
      });
    });
    return new Set(doubtful);
  }

  /** `isOneSided` says that only one side changed the list, so that all that is left is to settle disputes. */
  #list(lists: Three<Data[]>, path: Path, scope: Scope | undefined, isOneSided: boolean): Maybe {
    const inner = scope && { ...scope, isDeeper: true, isAddition: false };
    const items = mapThree(lists, (list) => new Map(list.map((item) => [keyOf(item)!, item])));
    const isKeyed = (side: keyof Three<Data>): boolean =>
      items[side].size === lists[side].length && !items[side].has(undefined!);
    if (!isKeyed("base") || !SIDES.every(isKeyed)) return isOneSided ? undefined : byIndex(lists);

    const keys = mapThree(items, (map) => [...map.keys()]);
    const kind = this.#kindOf(scope);
    if (kind !== "keyed" && (kind === "tuple" || haveOneLength(keys))) {
      const isAlike = SIDES.every((side) => sameData(keys[side], keys.base));
      if (!isAlike && this.#mentionsDisputed(lists)) return undefined;
      return mergePlaces(keys)?.map((key, index) =>
        this.#item(items, key, [...path, index], inner),
      );
    }
    const [merged, clash] = mergeOrder(keys, this.prefer);
    if (clash) this.conflicts.push(path);
    return merged.flatMap((key, index) => {
      const item = this.#item(items, key, [...path, index], inner);
      return item === undefined ? [] : [item];
    });
  }

  #item(items: Three<Map<string, Data>>, key: string, path: Path, scope: Scope | undefined): Data {
    const three = mapThree(items, (map) => map.get(key));
    if (this.disputed.has(localId(three.ours ?? three.theirs) ?? "")) return three[this.prefer]!;
    if (Object.values(three).every(Array.isArray)) {
      const values = mapThree(three, (entry) => (entry as Data[])[1]);
      return [(three.ours as Data[])[0]!, this.merge(values, [...path, 1], scope)!];
    }
    const side = sideToTake(three);
    if (!side) this.conflicts.push(path);
    return three[side && !this.#mentionsDisputed(three) ? side : this.prefer]!;
  }

  #kindOf(scope: Scope | undefined): ListKind {
    if (!scope || scope.isAddition || isBuiltInList(scope)) return "keyed";
    return this.schema.listKind(scope.type, scope.field, scope.isDeeper ?? false);
  }
}

function isBuiltInList({ type, field }: Scope): boolean {
  if (type === PIPELINE) return ["stages", "connections", "positions"].includes(field);
  return (
    [ENTITY, SCENE].includes(type) &&
    ["entities", "children", "components", "onLoad"].includes(field)
  );
}

/**
 * Nothing shows whether an item without a key was edited or replaced. So each is taken whole, and only
 * where no item was added, removed or moved. Numbers may be the parts of one vector, and are not merged.
 */
function byIndex(lists: Three<Data[]>): Data[] | undefined {
  const { base } = lists;
  const texts = new Set(base.map((item) => JSON.stringify(item)));
  const isInPlace = (side: Side): boolean =>
    lists[side].every((item, at) => sameData(item, base[at]) || !texts.has(JSON.stringify(item)));
  if (!haveOneLength(lists) || !base.every(isRecord) || !SIDES.every(isInPlace)) return undefined;
  const sides = base.map((_, at) => sideToTake(mapThree(lists, (list) => list[at])));
  return sides.includes(undefined) ? undefined : sides.map((side, at) => lists[side!][at]!);
}
