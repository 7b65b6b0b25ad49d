import {
  faultOf,
  Fault,
  memo,
  Migration,
  problemsOf,
  refuse,
  runSteps,
  stepsFrom,
  type DataObject,
  type Row,
  type Run,
  type Runner,
  type Versions,
} from "../../runtime/internal.js";
import { headOf, innerId, isInstance, keyOf, type InstanceRow } from "./instance.js";
import type { Library } from "./library.js";
import { migrateOverride, underStepsNames } from "./migrate-override.js";

/** An object's or an override's way through its steps. */
interface Passage {
  /** By `nameOf` each run, the fields that it was given. */
  given: Map<string, DataObject>;
  result: DataObject | Fault;
}

function nameOf({ steps }: Run): string {
  return steps.map(({ owner, version }) => `${owner.id} ${version}`).join();
}

/** Takes overrides through their steps, each step beside the prefab's object as that step finds it. */
export class OverrideMigration {
  readonly #passages = new Map<object, Passage>();

  /** `rowsOf` gives a document's rows as they were saved. */
  constructor(
    private readonly library: Library,
    private readonly rowsOf: (name: string) => Map<string, Row> | undefined,
  ) {}

  /** The fields of an override of a saved instance, at today's versions, or why those cannot be told. */
  migrated(home: string, instance: InstanceRow, key: string): DataObject | Fault {
    return this.#ofOverride(home, instance, key, 0).result;
  }

  #ofOverride(home: string, instance: InstanceRow, key: string, depth: number): Passage {
    const override = instance.overrides![key]!;
    return memo(this.#passages, override, () =>
      this.#pass(home, { ...override.fields, $type: override.type }, override, (data, run) => {
        const result = migrateOverride(data, this.#under(home, instance, key, run, depth), run);
        return result instanceof Fault ? refuse("", result) : result;
      }),
    );
  }

  #pass(home: string, data: DataObject, saved: Versions | undefined, runner: Runner): Passage {
    const { registry, documents } = this.library;
    const binding = registry.find(data.$type as string);
    const steps = binding && saved ? stepsFrom(registry, binding, saved) : [];
    const given = new Map<string, DataObject>();
    const migration = new Migration(registry, documents.get(home)!.types);
    try {
      const { $type: _, ...fields } = migration.object(data, steps, [home], (each, run, path) => {
        given.set(nameOf(run), underStepsNames(each, run));
        return runner(each, run, path);
      });
      const [problem] = [...migration.problems, ...migration.warnings];
      return { given, result: problem ? faultOf(problem) : fields };
    } catch (error) {
      return { given, result: faultOf(problemsOf(error)[0]!) };
    }
  }

  /** The fields that an override lies over, as `run` finds them, if they are due for it too. */
  #under(
    home: string,
    instance: InstanceRow,
    key: string,
    run: Run,
    depth: number,
  ): DataObject | undefined {
    const { library } = this;
    const base = library.baseOf(home, instance);
    // A prefab that contains itself is reported when it is expanded.
    if (base instanceof Fault || depth > library.documents.size + 100) return undefined;
    const { document } = base;
    const id = innerId(base, key);
    const row = this.rowsOf(document)?.get(headOf(id));
    if (!row) return undefined;
    if (!isInstance(row)) {
      const saved = library.documents.get(document)!.types[row.$type];
      const passage = memo(this.#passages, row, () => this.#pass(document, row, saved, runSteps));
      return passage.given.get(nameOf(run));
    }
    const under = this.#under(document, row, keyOf(id), run, depth + 1);
    if (!under || !row.overrides?.[keyOf(id)]?.fields) return under;
    const over = this.#ofOverride(document, row, keyOf(id), depth + 1).given.get(nameOf(run));
    return over && { ...under, ...over };
  }
}
