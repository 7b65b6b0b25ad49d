import type { Registry } from "../../runtime/index.js";
import {
  fieldNamed,
  attempt,
  Builder,
  fillObjects,
  saveDocument,
  startLoading,
  versionsOf,
  type Data,
  type DocumentData,
  type Row,
} from "../../runtime/internal.js";
import { Expander } from "../content/expand.js";
import {
  INSTANCE,
  isInstance,
  mapOverrides,
  ROOT_KEY,
  typesIn,
  type InstanceRow,
  type Override,
} from "../content/instance.js";
import { reachable, rowsOf, type Library } from "../content/library.js";
import { closure, idOf, localIdsIn, underTodaysNames } from "../content/references.js";
import { KeepingReader } from "../content/stand-ins.js";
import { highestIdOf, withUsedIds } from "./used-ids.js";

/** An override in its canonical order, with today's names. `written` is its fields as a whole row. */
function normalize(registry: Registry, override: Override, written: Row | undefined): Override {
  const { type, version, bases, fields = {}, added = {}, removed } = override;
  const binding = written && registry.find(type);
  const given = underTodaysNames(binding, fields);
  const own = Object.entries(written ?? given).filter(([name]) => Object.hasOwn(given, name));
  const lists = Object.entries(added)
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => [fieldNamed(binding, name)?.name ?? name, items]);
  return {
    type: binding?.id ?? type,
    ...(binding ? versionsOf(registry, binding) : { version, ...(bases && { bases }) }),
    ...(own.length > 0 && { fields: Object.fromEntries(own) }),
    ...(lists.length > 0 && { added: Object.fromEntries(lists) }),
    ...(removed && { removed }),
  };
}

function withoutRetired(registry: Registry, override: Override, rows: Map<string, Row>): Override {
  if (registry.isRetired(override.type)) return { type: override.type, version: override.version };
  const lists = Object.entries(override.added ?? {}).map(([name, items]) => [
    name,
    items.filter((item) => !registry.isRetired(rows.get(idOf(item))?.$type ?? "")),
  ]);
  return { ...override, added: Object.fromEntries(lists) };
}

/**
 * A document as today's classes write it, with instances unexpanded. The loader sees instances as
 * objects of an unknown class, so it keeps them and all references to them. Each override is loaded
 * as an object of its own, and only the fields that it had are written back.
 * @throws {ReflectError}
 */
export function resave(library: Library, name: string): DocumentData {
  const { registry } = library;
  const { document, conflicts } = library.writable(name);
  const types = { ...document.types };
  const parts: Row[] = [];
  const objects = document.objects.map((row) => {
    if (!isInstance(row)) return row;
    types[INSTANCE] = { version: 1 };
    return mapOverrides(row, (whole, key) => {
      const override = conflicts.has(whole)
        ? whole
        : withoutRetired(registry, whole, rowsOf(document));
      const binding = registry.find(override.type);
      if (!binding?.create || binding.sideEffects || conflicts.has(override)) return override;
      types[binding.id] ??= versionsOf(registry, binding);
      parts.push({ $id: `${row.$id}/${key}`, $type: binding.id, ...override.fields });
      return { ...override, fields: {} };
    });
  });

  const roots = Array.isArray(document.root) ? document.root : [document.root];
  const root = [...parts.map(({ $id }) => ({ $ref: $id })), ...roots];
  const whole = { ...document, types, root, objects: [...objects, ...parts] };
  // Drops rows that only retired data referred to. The loader would keep them as unreferenced rows.
  if (types[INSTANCE]) {
    const now = reachable(whole);
    const lost = new Set([...reachable(document).keys()].filter((id) => !now.has(id)));
    whole.objects = whole.objects.filter(({ $id }) => !lost.has($id));
  }
  const builder = Object.assign(new Builder(registry), { keepsChanged: true });
  const loading = startLoading(
    registry,
    whole,
    undefined,
    builder,
    (table) => new KeepingReader(registry, table, builder),
  );
  const [value] = fillObjects(loading, { onWarning() {} });
  const saved = saveDocument(registry, value as object, { document: document.document });
  const rest = (saved.root as Data[]).slice(parts.length);
  const today = Array.isArray(document.root) ? rest : rest[0];
  // The root's class is retired. Loading the document reports that.
  if (today === undefined) return document;

  const [written, before] = [rowsOf(saved), rowsOf(document)];
  const [rows, expander] = [new Map(written), new Expander(library)];
  for (const { $id } of parts) rows.delete($id);
  for (const [id, row] of rows) {
    if (!isInstance(row)) continue;
    const { $id, $type, of, was, overrides = {} } = row;
    const { overrides: earlier = {} } = before.get(id) as InstanceRow;
    // Without its base, only the root's override says of which class an instance is.
    const tellsClass = (key: string): boolean =>
      key === ROOT_KEY && !attempt(() => expander.copy(name, before.get(id) as InstanceRow));
    const entries = Object.keys(overrides)
      .sort()
      .map((key): [string, Override] => {
        const part = written.get(`${id}/${key}`);
        const override = part
          ? { ...overrides[key]!, fields: earlier[key]!.fields ?? {} }
          : overrides[key]!;
        return [key, normalize(registry, override, part)];
      })
      .filter(([key, { fields, added, removed }]) => fields ?? added ?? removed ?? tellsClass(key));
    const left = entries.length > 0 && { overrides: Object.fromEntries(entries) };
    rows.set(id, { $id, $type, of, ...(was && { was }), ...left } as Row);
  }
  // Drops objects that only the default value of a field without an override referred to.
  const known = [...localIdsIn(today), ...before.keys()];
  const kept = parts.length > 0 ? closure(known, (id) => rows.get(id)) : rows;
  const all = [...rows.values()].filter(({ $id }) => kept.has($id));
  const used = parts.length > 0 ? typesIn([today, all], true) : undefined;
  const versions = Object.entries(saved.types).filter(([id]) => used?.has(id) ?? true);
  const after = { ...saved, types: Object.fromEntries(versions), root: today, objects: all };
  return withUsedIds(after, highestIdOf(document));
}
