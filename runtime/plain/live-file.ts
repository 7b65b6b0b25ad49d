// In development, keeps the objects that `fromPlain` made of a data file in step with that file.
import { openView } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, put, sameData, type Data, type DataObject } from "../data/data.js";
import { rawOf } from "../data/raw.js";
import {
  attempt,
  faultOf,
  problemAt,
  problemsOf,
  ReflectError,
  segmentsOf,
  type Problem,
} from "../error.js";
import { savedName } from "../load/cursor.js";
import { assignData, liveData } from "../parameters/assign.js";
import type { Key } from "../problems/path.js";
import { entriesOf, liveEntriesOf, refill, type Entry, type PlainForm } from "./form.js";
import { listenToLoads, loadPlain, type PlainLoad, type PlainOptions } from "./from-plain.js";
import { PlainDocument } from "./to-document.js";
import { tryPlain } from "./try-plain.js";

/** A data file, as the configuration names it. */
interface FileSpec {
  file: string;
  type: string;
  holds: PlainForm["holds"];
}

/** One call of `fromPlain`. It keeps none of the game's objects alive. */
interface Use {
  registry: Registry;
  form: PlainForm;
  options: PlainOptions;
  /** The part of the file that was loaded. */
  at: Key[];
  result: WeakRef<object>;
  /** By key or index. The one object of a form without keys is under `undefined`. */
  roots: Map<Key | undefined, WeakRef<object>>;
}

/** The file and the place of each list and object within imported data. */
const parts = /* @__PURE__ */ new WeakMap<object, [LiveFile, Key[]]>();
/** Each object's place, and the data that it was last loaded from. That is `null` once the file has dropped it. */
const sources = /* @__PURE__ */ new WeakMap<object, { file: string; at: Key[]; data: unknown }>();

function partAt(data: Data | undefined, at: Key[]): Data | undefined {
  const step = (outer: Data | undefined, key: Key): Data | undefined =>
    Object.hasOwn(Object(outer), key) ? (outer as DataObject)[key] : undefined;
  return at.reduce(step, data);
}

/** `target` with the contents of `data`, as the same lists and objects where that can be. */
function overwrite(target: Data | undefined, data: Data): Data {
  if (typeof data !== "object" || data === null) return data;
  const isList = Array.isArray(data);
  const fits = (isList ? Array.isArray(target) : isPlain(target)) && !Object.isFrozen(target);
  const result = (fits ? target : isList ? [] : {}) as DataObject;
  const entries = Object.entries(data).map(
    ([key, part]) => [key, overwrite(partAt(result, [key]), part)] as const,
  );
  if (Array.isArray(result)) result.length = 0;
  for (const key of Object.keys(result)) delete result[key];
  for (const [key, part] of entries) put(result, key, part);
  return result;
}

/** Gives their defaults to the fields that `before` has and `after` lacks, which a load would leave alone. */
function resetRemoved(
  registry: Registry,
  self: unknown,
  before: Data | undefined,
  after: Data | undefined,
): void {
  if (Array.isArray(self) && Array.isArray(before) && Array.isArray(after))
    self.forEach((item, index) => resetRemoved(registry, item, before[index], after[index]));
  const binding = registry.of(self);
  if (!binding || !isPlain(before) || !isPlain(after)) return;
  const removed: string[] = [];
  for (const field of binding.fields) {
    const [old, name] = [savedName(field, before), savedName(field, after)];
    if (old && !name) removed.push(field.name);
    const held = old && name && openView(binding, self as object)[field.key];
    if (held && !field.shared) resetRemoved(registry, held, before[old!], after[name!]);
  }
  // Only building an object tells its defaults, and that must leave no trace.
  if (removed.length === 0 || binding.sideEffects) return;
  const defaults = liveData(registry, binding.create!());
  const changes = Object.fromEntries(removed.map((name) => [name, defaults[name]!]));
  assignData(registry, self as object, changes, { restore: true });
}

/** Runs `work`, whose problems are of the part of a file at `at`. */
function within<Result>(at: Key[], work: () => Result): Result {
  return attempt(work, ({ problems }) => {
    const placed = problems.map((each) => {
      const [start, ...keys] = segmentsOf(each);
      return start === "" ? problemAt(["", ...at, ...keys], faultOf(each)) : each;
    });
    throw new ReflectError(placed);
  });
}

function requireValid(registry: Registry, form: PlainForm, data: Data): void {
  const plain = new PlainDocument(registry, form, data);
  const [problems] = tryPlain(registry, plain, plain.migrated());
  if (problems.length > 0) throw new ReflectError(problems);
}

class LiveFile {
  /** What the game imports. It changes in place, so that a later `fromPlain` gets the new values. */
  readonly data: Data;
  #current: Data;
  #uses: Use[] = [];
  /** That of the latest load. */
  #registry: Registry | undefined;
  #isUpdating = false;

  constructor(
    private readonly spec: FileSpec,
    json: string,
  ) {
    this.#current = JSON.parse(json) as Data;
    this.data = JSON.parse(json) as Data;
    this.#index(this.data, []);
  }

  /** Whether `fromPlain` has been given any of it. */
  get isLoaded(): boolean {
    return !!this.#registry;
  }

  noteLoad({ registry, form, options, result, roots, parts: inner }: PlainLoad, at: Key[]): void {
    this.#registry = registry;
    for (const [keys, self] of [...roots, ...inner]) {
      const place = [...at, ...keys];
      sources.set(rawOf(self), {
        file: this.spec.file,
        at: place,
        data: partAt(this.#current, place),
      });
    }
    if (this.#isUpdating) return;
    const weak = new Map(roots.map(([[key], self]) => [key, new WeakRef(self)]));
    // A game may load at each spawn.
    if (this.#uses.length % 1024 === 1023) this.#forgetUnused();
    this.#uses.push({ registry, form, options, at, result: new WeakRef(result), roots: weak });
  }

  /** Loads the file's new text into the live objects. If it has problems, it gives them and changes nothing. */
  update(json: string): readonly Problem[] {
    const [before, after] = [this.#current, JSON.parse(json) as Data];
    this.#forgetUnused();
    const due = this.#uses.filter(({ at }) => {
      const part = partAt(after, at);
      return part !== undefined && JSON.stringify(part) !== JSON.stringify(partAt(before, at));
    });
    try {
      this.#check(after, due);
      this.#current = after;
      this.#index(overwrite(this.data, after), []);
      this.#isUpdating = true;
      for (const use of due) this.#reload(use, partAt(before, use.at), partAt(after, use.at)!);
      return [];
    } catch (error) {
      return problemsOf(error);
    } finally {
      this.#isUpdating = false;
    }
  }

  #check(data: Data, due: Use[]): void {
    const registry = this.#registry!;
    const { type, holds } = this.spec;
    const binding =
      registry.find(type) ?? [...registry.classes()].find((each) => each.class().name === type);
    if (binding) requireValid(registry, { holds, binding }, data);
    for (const use of due) {
      const isChecked =
        use.at.length === 0 && use.form.binding === binding && use.form.holds === holds;
      if (!isChecked)
        within(use.at, () => requireValid(use.registry, use.form, partAt(data, use.at)!));
    }
  }

  /** Each object is loaded alone, so that one whose data is the same keeps what play has made of it. */
  #reload(use: Use, before: Data | undefined, after: Data): void {
    const { registry, form, options, roots } = use;
    const result = form.holds === "one" ? undefined : use.result.deref();
    const held = result && liveEntriesOf(form.holds, result);
    // A list or a record that the game has changed is the game's.
    const follows =
      held?.length === roots.size &&
      held.every(([[key], self]) => roots.get(key)?.deref() === self);
    const entries = entriesOf(form, after).flatMap(([keys, data]): Entry<object>[] => {
      const [live, old] = [roots.get(keys[0])?.deref(), partAt(before, keys)];
      const type = registry.find(((data as DataObject).$type ?? form.binding.id) as string);
      const into = registry.of(live) === type ? live : undefined;
      if (into ? sameData(old, data) : !follows) return into ? [[keys, into]] : [];
      const at = [...use.at, ...keys];
      parts.set(data as object, [this, at]);
      resetRemoved(registry, into, old, data);
      const one: PlainForm = { holds: "one", binding: form.binding };
      return [[keys, within(at, () => loadPlain(registry, one, data, into, options))]];
    });
    const kept = new Set(entries.map(([, self]) => self));
    for (const root of roots.values()) {
      const source = sources.get(rawOf(root.deref()!));
      if (source && !kept.has(root.deref()!)) source.data = null;
    }
    use.roots = new Map(entries.map(([[key], self]) => [key, new WeakRef(self)]));
    if (follows) refill(result!, entries);
  }

  #forgetUnused(): void {
    this.#uses = this.#uses.filter(({ result, roots }) =>
      [result, ...roots.values()].some((each) => each.deref()),
    );
  }

  #index(data: Data, at: Key[]): void {
    if (typeof data !== "object" || data === null) return;
    parts.set(data, [this, at]);
    for (const [key, part] of Object.entries(data))
      this.#index(part as Data, [...at, Array.isArray(data) ? +key : key]);
  }
}

/** What the Vite plugin makes of an imported data file. */
export function openLiveFile(
  spec: FileSpec,
  json: string,
): Pick<LiveFile, "data" | "isLoaded" | "update"> {
  listenToLoads((load) => {
    const [file, at] = parts.get(load.data as object) ?? [];
    file?.noteLoad(load, at!);
  });
  Object.assign(globalThis, {
    [Symbol.for("reflectory.sourceOf")]: (self: object) => sources.get(rawOf(self)),
  });
  return new LiveFile(spec, json);
}
