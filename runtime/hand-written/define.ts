import { defineClass, type ClassBinding } from "../bindings/binding.js";
import { literals } from "../bindings/choice.js";
import { widgetOf } from "../bindings/class-rows.js";
import { describe, type Field, type FieldSpec } from "../bindings/field.js";
import { copyShape, readShape, writeShape } from "../bindings/shape-calls.js";
import type { Data, DataObject, Fields } from "../data/data.js";
import { refuse } from "../error.js";
import { supportAll } from "../features/all.js";
import type { ClassOptions } from "../options.js";
import type { Parameter } from "../parameters/parameter.js";
import { parameter } from "../parameters/parameters.js";
import type { Path } from "../problems/path.js";
import type { Class } from "../value-type.js";
import { handWrittenFaults, shapeOf } from "./shapes.js";

/** A class that describes itself, as Limon's extensions do. */
export interface HandWritten {
  /** Must give the same keys and types for every instance. `was` lists a key's former names. */
  getParameters(): readonly (Parameter & { was?: string[] })[];
  /** Takes new values. It is always given the whole vector. */
  setParameters(parameters: Parameter[]): void;
}

/** The options of `defineHandWrittenType`. */
export interface HandWrittenOptions<Self> extends Omit<ClassOptions, "fields" | "construct"> {
  /** The type's name in saved data. It must be a string literal. */
  id: string;
  /** The id of a kind. It defaults to `"component"`. */
  kind?: string;
  /** Makes an instance, where `new` with no arguments cannot. */
  create?: () => Self;
}

/** The hints that name a member. No generator has turned them into the functions that a row needs. */
const CALLBACKS = /^(showIf|enableIf|validate|onChange)$/;

function memberOf(entry: Parameter, path: Path): Field {
  const { key, description, value, isSet, stale: _, options, ...hints } = entry;
  const spec: FieldSpec = {
    ...hints,
    label: description,
    accessor: true,
    ...(options && { choice: literals(...options) }),
    ...(!isSet && { required: true }),
    ...(value === null && { nullable: true }),
  };
  const shape = shapeOf(entry, spec, path);
  // A vector may have hints of its own that are named like the generator's, and mean something else.
  const field = describe({ [key]: { ...spec, shape, place: 0, absent: false, shared: false } })[
    key
  ]!;
  const own = Object.entries(hints).filter(([name]) => /^(shape|place|absent|shared)$/.test(name));
  Object.assign(field.descriptor, Object.fromEntries(own));
  // Any parameter may become unset, and has to be saved as such.
  return { ...field, optional: true };
}

/**
 * Registers a class that has its own `getParameters` and `setParameters`, so that it is saved,
 * copied and edited like a marked one. Export the result from the module that the configuration
 * names as `handWritten`.
 * @example
 * ```ts
 * export class Alarm {
 *   #vector: Parameter[] = [
 *     {
 *       key: "armed",
 *       description: "Armed",
 *       requestType: "SWITCH",
 *       valueType: "BOOLEAN",
 *       value: false,
 *       isSet: true,
 *     },
 *   ];
 *   getParameters() {
 *     return this.#vector;
 *   }
 *   setParameters(parameters: Parameter[]) {
 *     this.#vector = parameters;
 *   }
 * }
 *
 * export const alarm = defineHandWrittenType(Alarm, { id: "alarm" });
 * ```
 */
export function defineHandWrittenType<Self extends HandWritten>(
  target: Class<Self>,
  options: HandWrittenOptions<NoInfer<Self>>,
): ClassBinding {
  supportAll();
  const { id, kind = "component", was = [], retired = [], ...rest } = options;
  const create = options.create ?? ((): Self => new (target as unknown as new () => Self)());

  // Made on first use: a constructor may need what is not ready while modules load.
  let known: Field[] | undefined;
  const members = (): Field[] => {
    const keys = new Set<string>();
    known ??= create()
      .getParameters()
      .map((entry) => {
        const path: Path = [id, String(entry.key)];
        if (typeof entry.key !== "string" || entry.key === "__proto__" || keys.has(entry.key)) {
          refuse(path, handWrittenFaults.unusableKey);
        }
        keys.add(entry.key);
        return memberOf(entry, path);
      });
    return known;
  };

  const binding = defineClass<Self>({
    ...rest,
    id,
    kind,
    class: () => target,
    create,
    was: [was].flat(),
    retired: [retired].flat(),
    afterLoad: "afterLoad" in target.prototype,
  });
  return {
    ...binding,
    get fields(): Field[] {
      return members();
    },
    // Its own `setParameters` takes all values at once.
    setters: [],
    // In the view, a parameter that is not set is `undefined`.
    view: {
      open(self: Self): Fields {
        const view: Fields = Object.create(null);
        for (const { key, value, isSet } of self.getParameters()) {
          if (!members().some((field) => field.key === key)) {
            refuse([id, key], handWrittenFaults.undeclaredParameter);
          }
          view[key] = isSet ? value : undefined;
        }
        return view;
      },
      close(self: Self, view: Fields): void {
        const vector = self.getParameters().map((entry) => {
          const value = view[entry.key];
          return value === undefined
            ? { ...entry, isSet: false }
            : { ...entry, value, isSet: true };
        });
        self.setParameters(vector);
      },
    },
    getParameters: (view, c) =>
      members().map((field) => ({
        ...parameter(
          field,
          c.optional(view[field.key], (value) => copyShape(field.shape, value, c, undefined)),
        ),
        ...(view[field.key] === undefined && { isSet: false }),
      })),
    setParameters(view, p) {
      for (const field of members()) if (p.has(field)) view[field.key] = p.value();
    },
    toData(view, w) {
      const data: DataObject = kind === "struct" ? { $type: id } : { $id: w.id, $type: id };
      for (const field of members()) {
        data[field.name] = w.optional(view[field.key], (value) =>
          writeShape<unknown>(w, field.shape, value),
        ) as Data;
      }
      return data;
    },
    fromData(view, r) {
      for (const field of members()) {
        if (r.has(field)) view[field.key] = r.optional(() => readShape(r, field.shape));
      }
    },
    rows: (ui) =>
      members().map((field) => {
        const { key, description } = field.descriptor;
        const hints = Object.entries(field.descriptor).filter(([name]) => !CALLBACKS.test(name));
        const row = { ...Object.fromEntries(hints), label: description };
        return ui.field(key, widgetOf(field.shape, ui), row);
      }),
    copy(from, to, c) {
      for (const { key, shape } of members()) {
        to[key] = c.optional(from[key], (value) => copyShape(shape, value, c, undefined));
      }
    },
  };
}
