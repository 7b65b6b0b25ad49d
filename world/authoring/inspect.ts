// Finds what a loaded object lacks. The generated widgets describe every field's shape, to any depth,
// so they are run against a builder whose widgets are checks of live data.
import { TriggerRef, type Registry } from "../../runtime/index.js";
import {
  escapeKey,
  isPlain,
  isUndefined,
  Link,
  LostTarget,
  type ClassWidgets,
  type Data,
  type DataObject,
  type Path,
  type Rows,
  type ValueWidgets,
  type WidgetBuilder,
  type Widgets,
} from "../../runtime/internal.js";
import type { Reference } from "../content/references.js";

export interface Findings {
  unset(path: Path): void;
  stale(path: Path, reference: Reference): void;
  asset(path: Path, id: string, type: string): void;
}

type Check = (data: Data | undefined, path: Path, found: Findings) => void;

const pass: Check = () => {};

function each(of: (index: number) => Check | undefined): Check {
  return (data, path, found) => {
    if (!Array.isArray(data)) return;
    data.forEach((item, index) => of(index)?.(item, [...path, index], found));
  };
}

/** Gives the check of an object's live data. `editorOnly` fields are passed over, as no build has them. */
export function createInspection(registry: Registry, widgets: Widgets): Check {
  const made = new Map<unknown, Check[]>();
  const rowsOf = (rows: Rows): Check[] =>
    made.get(rows) ?? made.set(rows, rows(builder) as Check[]).get(rows)!;
  const object =
    (rows: Rows): Check =>
    (data, path, found) => {
      if (isPlain(data)) for (const row of rowsOf(rows)) row(data, path, found);
    };
  const instance: Check = (data, path, found) => {
    const binding = isPlain(data) ? registry.find(data.$type as string) : undefined;
    const rows =
      (widgets.get(binding?.id ?? "") as ClassWidgets | undefined)?.rows ?? binding?.rows;
    if (rows) object(rows)(data, path, found);
  };
  const reference: Check = (data, path, found) => {
    const lost = data instanceof Link && data.target instanceof LostTarget && data.target;
    if (lost) found.stale(path, lost.reference as Reference);
  };
  const isEmptyTrigger = (data: Data | undefined): boolean =>
    isPlain(data) &&
    data.volume === null &&
    registry.find(data.$type as string)?.class() === TriggerRef;
  const assets = new WeakSet<Check>();

  const builder: WidgetBuilder<unknown, Check, Check> = {
    field(key, check, { savedAs = key, required, editorOnly } = {}) {
      const name = escapeKey(savedAs);
      return (data, path, found) => {
        if (editorOnly) return;
        const value = (data as DataObject)[name];
        const empty =
          value === undefined || isUndefined(value) || (value === "" && assets.has(check));
        if ((required && empty) || isEmptyTrigger(value)) found.unset([...path, name]);
        else if (check !== pass) check(value, [...path, name], found);
      };
    },
    button: () => pass,
    boolean: () => pass,
    string: () => pass,
    number: () => pass,
    int: () => pass,
    float32: () => pass,
    bigint: () => pass,
    date: () => pass,
    choice: () => pass,
    typedArray: () => pass,
    asset(type) {
      const check: Check = (data, path, found) => {
        if (typeof data === "string" && data !== "") found.asset(path, data, type);
      };
      assets.add(check);
      return check;
    },
    optional: (of) => of,
    nullable: (of) => of,
    list: (of) => each(() => of),
    set: (of) => each(() => of),
    tuple: (items) => (items.every((item) => item === pass) ? pass : each((index) => items[index])),
    map: (key, of) => each(() => each((index) => (index === 0 ? key : of))),
    record: (_, of) => (data, path, found) => {
      for (const [name, item] of isPlain(data) ? Object.entries(data) : []) {
        of(item, [...path, name], found);
      }
    },
    object,
    union(tag, ...variants) {
      const tags = variants.map((rows) => tagsOf(rows, tag));
      return (data, path, found) => {
        const index = tags.findIndex((all) => isPlain(data) && all.includes(data[escapeKey(tag)]));
        if (index >= 0) object(variants[index]!)(data, path, found);
      };
    },
    struct: () => instance,
    reference: () => reference,
    inline: () => reference,
    value: (type) => (data, path, found) => {
      const { stored } = widgets.get(type) as ValueWidgets;
      if (!made.has(stored)) made.set(stored, [stored(builder) as Check]);
      made.get(stored)![0]!(data, path, found);
    },
  };
  /** The values of the tag that select a variant. */
  const tagsOf = (rows: Rows, tag: string): unknown[] =>
    rows({
      ...(builder as WidgetBuilder),
      union: () => pass,
      choice: (...options) => options,
      field: (key, options) => (key === tag ? options : []),
    }).flat();
  return instance;
}
