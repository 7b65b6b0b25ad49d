import { tupleItem } from "../model/shape.js";
import { memo, unique } from "../scan/collections.js";
import type { Reach } from "./change.js";
import {
  is,
  isRecord,
  itemOf,
  membersOf,
  own,
  present,
  type Forms,
  type Json,
  type Lock,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { memberOf } from "./saved-data.js";

/** A saved document as plain data. */
export interface SavedFile {
  /** As it is shown. */
  name: string;
  document: { root: unknown; objects: Json[] };
}

/** A saved value that a change concerns. */
export interface Hit<Value = unknown> {
  file: string;
  /** The object that has it, or that holds the struct that has it. */
  object: string;
  value: Value;
}

function saved(data: Json, key: string, was: string[] = []): unknown {
  const names = [key, ...was].map((name) => (name.startsWith("$") ? `$${name}` : name));
  return names.map((name) => own(data, name)).find((value) => value !== undefined);
}

/** The object type that the data has, if `type` is one or a union of them. */
function objectTypeOf(
  type: LockedType,
  data: Json,
  objects: Record<string, LockedFields>,
): string | undefined {
  if (is(type, "object")) return type.object;
  if (is(type, "indexed")) return type.members;
  if (!is(type, "union")) return undefined;
  return type.union.find((name) => {
    const tag = own(objects[name], type.tag);
    return tag && membersOf(tag.type)?.includes(saved(data, type.tag, tag.was) as string);
  });
}

/**
 * Visits each value within a field's data, with its place as `TypeComparison` names it. Content may
 * be older than the lock, so data that does not have its type is simply not entered.
 */
function walk(
  type: LockedType,
  data: unknown,
  place: string,
  objects: Record<string, LockedFields>,
  visit: (place: string, data: unknown) => void,
): void {
  if (data === undefined) return;
  visit(place, data);
  const form = present(type);
  if (is(form, "oneOf")) {
    const [member, bare] = memberOf(form, data, objects);
    // A member has its union's place, which has been visited.
    const further: typeof visit = (at, value) => at !== place && visit(at, value);
    return member && walk(member, bare, place, objects, further);
  }
  const into = (inner: LockedType | undefined, child: unknown, step: string): void =>
    inner && walk(inner, child, step, objects, visit);
  if (is(form, "value")) into(form.stored, data, `${place}()`);
  else if (Array.isArray(data)) {
    data.forEach((item: unknown, index) => {
      if (is(form, "list") || is(form, "set")) into(itemOf(form), item, `${place}[]`);
      else if (is(form, "tuple")) {
        const at = tupleItem([...form.tuple.keys()], form.rest, index, data.length);
        into(form.tuple[at!], item, `${place}[${at}]`);
      } else if (is(form, "map") && Array.isArray(item)) {
        into(form.map[0], item[0], `${place}.keys()`);
        into(form.map[1], item[1], `${place}[key]`);
      }
    });
  } else if (isRecord(data) && !data.$undefined) {
    if (is(form, "record"))
      for (const item of Object.values(data)) into(form.record[1], item, `${place}[key]`);
    const name = objectTypeOf(form, data, objects);
    if (name === undefined) return;
    for (const [key, item] of is(form, "indexed") ? Object.entries(data) : []) {
      const isOther = !own(objects[name], key.replace(/^\$/, ""));
      if (isOther) into((form as Forms["indexed"]).indexed[1], item, `${place}[key]`);
    }
    visit(`${name}.`, data);
    for (const [key, field] of Object.entries(objects[name]!))
      into(field.type, saved(data, key, field.was), `${name}.${key}`);
  }
}

function numbersIn(data: unknown): number[] {
  if (typeof data === "number") return [data];
  if (Array.isArray(data)) return data.flatMap(numbersIn);
  const marked = isRecord(data) ? (data.$number ?? data.$bigint) : undefined;
  return marked === undefined ? [] : [Number(marked)];
}

/** Finds the saved values that changes concern. */
export class Census {
  /** By class id, every object and struct of the content. */
  readonly #byType = new Map<string, Hit<Json>[]>();
  /** By class id, every value that is the class itself. */
  readonly #asValue = new Map<unknown, Hit[]>();

  constructor(files: readonly SavedFile[]) {
    for (const { name: file, document } of files) {
      const rows = document.objects.map((row) => [`${row.$type}#${row.$id}`, row] as const);
      for (const [object, top] of [["root", document.root] as const, ...rows]) {
        const pending = [top];
        for (const data of pending) {
          if (typeof data !== "object" || data === null) continue;
          for (const child of Object.values(data))
            if (typeof child === "object") pending.push(child);
          const { $type: type, $class, overrides } = data as Json;
          if ($class) memo(this.#asValue, $class, () => []).push({ file, object, value: data });
          this.#add(type, { file, object, value: data as Json });
          // An instance's overrides are saved values of their targets' classes.
          if (type !== "reflectory:Instance" || !isRecord(overrides)) continue;
          for (const each of Object.values(overrides).filter(isRecord)) {
            if (isRecord(each.fields)) this.#add(each.type, { file, object, value: each.fields });
          }
        }
      }
    }
  }

  #add(type: unknown, entry: Hit<Json>): void {
    if (typeof type === "string") memo(this.#byType, type, () => []).push(entry);
  }

  find(lock: Lock, { types, locked, field: key, place = "", test, outside }: Reach): Hit[] {
    const found = unique(types).flatMap((type) => this.#byType.get(type) ?? []);
    if (key === undefined)
      return [...found, ...unique(types).flatMap((type) => this.#asValue.get(type) ?? [])];
    if (found.length === 0) return [];
    const { fields, objects = {} } = lock.classes[locked]!;
    const field = fields[key];
    if (!field) return found;
    const hits: Hit[] = [];
    for (const { file, object, value: data } of found) {
      const numbers: [string, unknown][] = [];
      walk(field.type, saved(data, key, field.was), "", objects, (at, value) => {
        if (outside) numbers.push([at, value]);
        else if (at === place && (test?.(value) ?? true)) hits.push({ file, object, value });
      });
      // Limits reach the innermost numbers, but neither a map's keys nor an object type's properties.
      const limited = numbers.filter(([at]) => /^(\[(\d*|key)]|\(\))*$/.test(at));
      const innermost = limited.filter(
        ([at], index) => !(limited[index + 1]?.[0].startsWith(at) && limited[index + 1]![0] !== at),
      );
      for (const value of innermost.flatMap(([, each]) => numbersIn(each))) {
        if (!(value >= outside!.min && value <= outside!.max)) hits.push({ file, object, value });
      }
    }
    return hits;
  }
}
