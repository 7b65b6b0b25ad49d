// Turns plain data into a document, which the ordinary loader reads.
import { accepts, isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { versionsOf } from "../bindings/versions.js";
import { isPlain, Link, sameData, type Data, type DataObject } from "../data/data.js";
import { describeData, quote } from "../data/describe.js";
import { DOCUMENT_FORMAT, type DocumentData, type Row, type Versions } from "../data/document.js";
import { attempt, faultOf, problemAt, ReflectError, segmentsOf, type Problem } from "../error.js";
import { hasMigrations, migrate, newerVersion } from "../load/migrate.js";
import { migrationFaults } from "../load/run-steps.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import { rowOf, type Key, type Path } from "../problems/path.js";
import { withNearest } from "../problems/suggest.js";
import { plainFaults } from "./faults.js";
import { entriesOf, type PlainForm } from "./form.js";
import { plainVersionOf, readPlainVersion } from "./version.js";
import { Walk, type Place } from "./walk.js";

function documentOf(types: Iterable<[string, Versions]>, root: Data, objects: Row[]): DocumentData {
  return {
    reflectory: DOCUMENT_FORMAT,
    profile: "authoring",
    types: Object.fromEntries(types),
    root,
    objects,
  };
}

/**
 * Plain data as documents whose roots are lists. Each object has its `$type`, and one with identity is
 * a row. Making one throws nothing unless the data lacks its form: what else is wrong is in `problems`.
 */
export class PlainDocument extends Walk {
  readonly problems: Problem[] = [];
  /** The problems that `isFirstVersion` has excused. */
  readonly unversioned: Problem[] = [];
  /** Where each root is in the data. */
  readonly roots: Key[][] = [];
  /** Where each row is in the data, by its id. */
  readonly rows = new Map<string, Key[]>();
  /** One for each root, as it was written: two may be of different versions. */
  readonly saved: DocumentData[] = [];
  #types = new Map<string, Versions>();
  #objects: Row[] = [];
  /** Whether the data that is being walked is what steps have made. */
  #isMigrated = false;

  /** `isFirstVersion` says of a class with migrations whether its data is at version 1 where it states none. */
  constructor(
    registry: Registry,
    readonly form: PlainForm,
    data: Data,
    private readonly isFirstVersion?: (binding: ClassBinding) => boolean,
  ) {
    super(registry);
    const { id } = form.binding;
    for (const [at, entry] of entriesOf(form, data)) {
      [this.#types, this.#objects] = [new Map(), []];
      const stated = isPlain(entry) && registry.find(entry.$type as string);
      if (!isPlain(entry)) this.#fail(at, expected(`a ${quote(id)}`, describeData(entry)));
      else if (stated && !accepts([id], stated)) {
        this.#fail([...at, "$type"], expected(`a ${quote(id)}`, `a ${quote(stated.id)}`));
      } else {
        const root = this.object(entry, id, { at, inline: true, isRoot: true });
        this.roots.push(at);
        this.saved.push(documentOf(this.#types, [root], this.#objects));
      }
    }
  }

  /**
   * The whole data as one document at today's versions.
   * @throws {ReflectError}
   */
  migrated(onWarning?: (warning: Problem) => void): DocumentData {
    const { registry, problems } = this;
    if (problems.length > 0) throw new ReflectError(problems);
    const types = new Map<string, Versions>();
    const [roots, objects]: [Data[], Row[]] = [[], []];
    this.#isMigrated = true;
    this.saved.forEach((saved, index) => {
      const at = this.roots[index]!;
      const warn =
        onWarning && ((warning: Problem): void => onWarning(this.inData(warning, index)));
      let document = attempt(
        () => migrate(registry, saved, warn),
        (error) => void problems.push(...error.problems.map((each) => this.inData(each, index))),
      );
      if (!document) return;
      if (document !== saved) {
        // A step may have moved an object to a field that names its class.
        [this.#types, this.#objects] = [new Map(), []];
        const [root] = document.root as DataObject[];
        const typed = this.object(root!, undefined, { at, inline: true });
        for (const row of document.objects) {
          const place = { at: this.rows.get(row.$id)!, inline: true };
          this.#objects.push(this.fields(registry.find(row.$type)!, row, place) as Row);
        }
        document = documentOf(
          [...Object.entries(document.types), ...this.#types],
          [typed],
          this.#objects,
        );
      }
      for (const id in document.types) types.set(id, document.types[id]!);
      roots.push(...(document.root as Data[]));
      for (const row of document.objects) objects.push(row);
    });
    if (problems.length > 0) throw new ReflectError(problems);
    // Rows are in the order of their ids, in which a load finds them soonest.
    return documentOf(
      types,
      roots,
      objects.sort((a, b) => +a.$id - +b.$id),
    );
  }

  /** A problem of the document, at its place in the plain data. `first` is the document's first root. */
  inData(problem: Problem, first = 0): Problem {
    const path = segmentsOf(problem);
    const [start, ...keys] = path;
    const row = rowOf(path);
    const isRoot = start === "root" && typeof keys[0] === "number";
    const at = row
      ? this.rows.get(row.$id)
      : isRoot && this.roots[first + (keys.shift() as number)];
    return at ? problemAt(["", ...at, ...keys], faultOf(problem)) : problem;
  }

  protected object(data: DataObject | Link, named: string | undefined, place: Place): Data {
    const { registry } = this;
    const { at } = place;
    if (data instanceof Link || "$ref" in data) {
      return this.#isMigrated ? data : this.#fail(at, plainFaults.plainReference);
    }
    const { $type = named, $version, ...fields } = data;
    // The reader says which classes the place takes.
    if (typeof $type !== "string") return data;
    const binding = registry.find($type);
    if (!binding?.create) {
      if (registry.isRetired($type) && !place.isRoot) return data;
      return this.#fail(
        "$type" in data ? [...at, "$type"] : at,
        this.#lack($type, named, "$type" in data),
      );
    }
    if (!isStruct(binding) && !place.inline) return this.#fail(at, plainFaults.plainReference);
    if ("$id" in fields) this.#fail([...at, "$id"], coreFaults.unknownField(binding.id, "$id"));
    // Such an object was under a name that the class lacks today, so no step of its own has seen it.
    if (this.#isMigrated && !("$type" in data) && hasMigrations(registry, binding))
      return this.#fail(at, migrationFaults.missingType(binding.id));
    this.#noteVersions(binding, $version, at);
    if (isStruct(binding)) return { $type: binding.id, ...this.fields(binding, fields, place) };
    const $id = String(this.rows.size + 1);
    this.rows.set($id, at);
    const row = { $id, $type: binding.id, ...this.fields(binding, fields, place) };
    this.#objects.push(row);
    return { $ref: $id };
  }

  /** Why no object can be made of the class `id`. */
  #lack(id: string, named: string | undefined, isStated: boolean): Fault {
    if (!isStated) return expected(`a ${quote(id)}, with the "$type" of its class`, "none");
    if (this.registry.find(id)) return coreFaults.abstractClass(id);
    const taken = [...this.registry.classes()].filter(
      (each) => each.create && accepts(named ? [named] : [], each),
    );
    return withNearest(
      coreFaults.unknownClass(id),
      id,
      taken.map((each) => each.id),
    );
  }

  #noteVersions(binding: ClassBinding, stated: Data | undefined, at: Key[]): void {
    const { registry } = this;
    const { id } = binding;
    if (this.#isMigrated && stated === undefined)
      return void this.#types.set(id, versionsOf(registry, binding));
    if (stated === undefined && hasMigrations(registry, binding)) {
      const today = JSON.stringify(plainVersionOf(registry, binding));
      const fault = plainFaults.missingPlainVersion(id, today);
      if (!this.isFirstVersion?.(binding)) return void this.#fail(at, fault);
      this.unversioned.push(problemAt(["", ...at], fault));
    }
    const versions = readPlainVersion(registry, binding, stated === undefined ? 1 : stated);
    const known = this.#types.get(id) ?? versions;
    const fault = !versions
      ? expected("a version, such as 1", describeData(stated))
      : sameData(known as Data, versions as Data)
        ? newerVersion(registry, binding, versions)
        : plainFaults.twoVersions(id);
    if (fault) this.#fail([...at, "$version"], fault);
    else this.#types.set(id, versions!);
  }

  #fail(at: Key[], fault: Fault): null {
    this.problems.push(problemAt(["", ...at] as Path, fault));
    return null;
  }
}
