import type { Registry } from "../bindings/registry.js";
import { sized, type Data, type DataObject } from "../data/data.js";
import type { DocumentData } from "../data/document.js";
import { Origins } from "../data/origin.js";
import { problemAt, ReflectError, warnInConsole, type Problem } from "../error.js";
import { parseJson } from "../json/parse.js";
import type { ContextOption } from "../load/builder.js";
import { openLiveGraph } from "../load/into.js";
import type { Loading } from "../load/load-document.js";
import { loadDocument } from "../load/load.js";
import type { Reader } from "../load/reader.js";
import { withNearestField } from "../problems/suggest.js";
import type { Class } from "../value-type.js";
import {
  liveEntriesOf,
  plainFormOf,
  refill,
  type Entry,
  type PlainAs,
  type PlainForm,
} from "./form.js";
import { PlainDocument } from "./to-document.js";

/** The options of `fromPlain`, besides `as` and `into`. */
export interface PlainOptions extends ContextOption {
  /** Called for each problem that does not stop the load. The default prints it to the console. */
  onWarning?: ((warning: Problem) => void) | undefined;
}

/** What a development server is told of each `fromPlain`. */
export interface PlainLoad {
  registry: Registry;
  form: PlainForm;
  options: PlainOptions;
  data: unknown;
  result: object;
  roots: Entry<object>[];
  /** The objects with identity, also those that are held `inline`. */
  parts: Entry<object>[];
}

let listener: ((load: PlainLoad) => void) | undefined;

/** Only development calls this, so a bundler drops all that would tell it. */
export function listenToLoads(listen: (load: PlainLoad) => void): void {
  listener = listen;
}

/** The warnings that are errors in plain data. */
export const STRICT: readonly string[] = ["unknownField", "twoNames"];

export function typosOf(reader: Reader): Problem[] {
  const { warnings } = reader;
  return warnings
    .filter(({ fault }) => STRICT.includes(fault.code))
    .map(({ path, fault }) => problemAt(path, withNearestField(fault.cause!)));
}

/** Runs a load, whose problems get their places in the plain data. */
function placed<Result>(plain: PlainDocument, load: () => Result): Result {
  try {
    return load();
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    const problems = error.problems.map((problem) => plain.inData(problem));
    const options = error.cause === undefined ? undefined : { cause: error.cause };
    throw Object.assign(new ReflectError(problems, options), { built: error.built });
  }
}

/** The live object for each root, with an empty slot where a list or a record has none of that class. */
function pairRoots(
  registry: Registry,
  plain: PlainDocument,
  document: DocumentData,
  into: object,
): object[] {
  const { holds } = plain.form;
  if (holds === "one") return [into];
  const live = new Map(liveEntriesOf(holds, into).map(([[key], self]) => [key, self]));
  const paired = sized<object>(plain.roots.length);
  const types = new Map<unknown, string>(document.objects.map((row) => [row.$id, row.$type]));
  const taken = new Set<object>();
  (document.root as DataObject[]).forEach(({ $ref, $type }, index) => {
    const self = live.get(plain.roots[index]![0]);
    const id = $type ?? types.get($ref);
    if (self && registry.of(self)?.id === id && taken.size < taken.add(self).size)
      paired[index] = self;
  });
  return paired;
}

/** `fromPlain`, for a form that is known. */
export function loadPlain(
  registry: Registry,
  form: PlainForm,
  data: unknown,
  into: object | undefined,
  { context, onWarning = warnInConsole }: PlainOptions,
): object {
  const plain = new PlainDocument(
    registry,
    form,
    (typeof data === "string" ? parseJson(data) : data) as Data,
  );
  const document = plain.migrated(onWarning);
  const paired = into && pairRoots(registry, plain, document, into);
  // Plain data has no ids: live objects are matched by place, and then have the ids that they had.
  const live = paired ? openLiveGraph(registry, paired, undefined, []).survey().objects : [];
  const origins = new Map(live.map(({ self }) => [self, Origins.get(self)]));
  const roots: Entry<object>[] = [];
  const rows: Entry<object>[] = [];
  const review = ({ reader, table }: Loading, root: unknown): void => {
    const typos = typosOf(reader);
    if (typos.length > 0) throw new ReflectError(typos);
    (root as object[]).forEach((self, index) => roots.push([plain.roots[index]!, self]));
    for (const { id, target } of table.reached) rows.push([plain.rows.get(id)!, target]);
  };
  for (const self of origins.keys()) Origins.set(self, undefined!);
  try {
    const options = {
      context,
      into: paired,
      onWarning: (each: Problem) => onWarning(plain.inData(each)),
    };
    placed(plain, () => loadDocument(registry, document, options, openLiveGraph, review));
  } finally {
    for (const [, self] of rows) Origins.set(self, undefined!);
    for (const [self, origin] of origins) Origins.set(self, origin!);
  }
  const result = form.holds === "one" ? roots[0]![1] : (into ?? (form.holds === "list" ? [] : {}));
  if (form.holds !== "one") refill(result, roots);
  listener?.({ registry, form, options: { context, onWarning }, data, result, roots, parts: rows });
  return result;
}

/**
 * Loads plain JSON data, or its text, as one object, a list of objects or a record of objects. With
 * `into`, a list or a record gains and loses objects to match the data.
 * @throws {ReflectError} with the place of each unknown key and wrongly typed value.
 * @example
 * ```ts
 * fromPlain(registry, { range: 30 }, { as: Turret }).range; // gives 30
 * fromPlain(registry, [{}, { team: "Blue" }], { as: [Turret] }).length; // gives 2
 * ```
 */
export function fromPlain<Root>(
  registry: Registry,
  data: unknown,
  options: PlainOptions & { as: readonly [Class<Root>]; into?: NoInfer<Root>[] | undefined },
): Root[];
export function fromPlain<Root>(
  registry: Registry,
  data: unknown,
  options: PlainOptions & {
    as: { record: Class<Root> };
    into?: Record<string, NoInfer<Root>> | undefined;
  },
): Record<string, Root>;
export function fromPlain<Root>(
  registry: Registry,
  data: unknown,
  options: PlainOptions & { as: Class<Root>; into?: NoInfer<Root> | undefined },
): Root;
export function fromPlain<Root extends object>(
  registry: Registry,
  data: unknown,
  options: PlainOptions & { as?: undefined; into: Root },
): Root;
export function fromPlain(
  registry: Registry,
  data: unknown,
  { as, into, ...options }: PlainOptions & { as?: PlainAs | undefined; into?: unknown } = {},
): unknown {
  const own = as ? undefined : registry.of(into);
  const form: PlainForm = own ? { holds: "one", binding: own } : plainFormOf(registry, as);
  return loadPlain(registry, form, data, into as object | undefined, options);
}
