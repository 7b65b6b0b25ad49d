import { defineClass, type ClassBinding } from "../bindings/binding.js";
import { literals } from "../bindings/choice.js";
import { describe, type Field, type FieldSpec } from "../bindings/field.js";
import type { Data, DataObject, Fields } from "../data/data.js";
import { refuse } from "../error.js";
import type { ClassOptions } from "../options.js";
import type { Parameter } from "../parameters/parameter.js";
import { parameter } from "../parameters/parameters.js";
import type { Path } from "../problems/path.js";
import type { Class } from "../value-type.js";
import { handWrittenFaults, shapeOf, type VectorShape } from "./shapes.js";

/** A class that describes itself, as Limon's extensions do. */
export interface HandWritten {
  /** Must give the same keys and types for every instance. `was` lists a key's former names. */
  getParameters(): readonly (Parameter & { was?: string[] })[];
  /** Is always given the whole vector. */
  setParameters(parameters: Parameter[]): void;
}

export interface HandWrittenOptions<Self> extends ClassOptions {
  /** A literal. */
  id: string;
  /** The id of a kind. It defaults to `"component"`. */
  kind?: string;
  /** Makes an instance, where `new` with no arguments cannot. */
  create?: () => Self;
}

/** In a vector these are members' names, and no generator has turned them into functions. */
const CALLBACKS = /^(showIf|enableIf|validate|onChange)$/;

function fieldOf(entry: Parameter): Field {
  const { key, description, value, isSet, stale: _, options, ...hints } = entry;
  const spec: FieldSpec = {
    ...hints,
    label: description,
    accessor: true,
    ...(options && { choice: literals(...options) }),
    ...(!isSet && { required: true }),
    ...(value === null && { nullable: true }),
  };
  // Any parameter may become unset, and has to be saved as such.
  return { ...describe({ [key]: spec })[key]!, optional: true };
}

/**
 * Registers a class by its own parameter vector, so that it is saved, copied and edited like a
 * marked one. Export the result from the module that the configuration names as `handWritten`.
 * Its vector exists only at run time, so unlike generated code this walks it.
 */
export function defineHandWrittenType<Self extends HandWritten>(
  target: Class<Self>,
  options: HandWrittenOptions<NoInfer<Self>>,
): ClassBinding {
  const { id, kind = "component", was = [], retired = [], ...rest } = options;
  const create = options.create ?? ((): Self => new (target as unknown as new () => Self)());

  // Made on first use: a constructor may need what is not ready while modules load.
  let layout: [Field, VectorShape][] | undefined;
  const members = (): [Field, VectorShape][] => {
    const keys = new Set<string>();
    layout ??= create()
      .getParameters()
      .map((entry) => {
        const path: Path = [id, String(entry.key)];
        if (typeof entry.key !== "string" || entry.key === "__proto__" || keys.has(entry.key)) {
          refuse(path, handWrittenFaults.unusableKey);
        }
        keys.add(entry.key);
        return [fieldOf(entry), shapeOf(entry, path)];
      });
    return layout;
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
      return members().map(([field]) => field);
    },
    // In the view, a parameter that is not set is `undefined`.
    view: {
      open(self: Self): Fields {
        const view: Fields = Object.create(null);
        for (const { key, value, isSet } of self.getParameters()) {
          if (!members().some(([field]) => field.key === key)) {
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
      members().map(([field, shape]) => ({
        ...parameter(
          field,
          c.optional(view[field.key], (value) => shape.copy(value, c)),
        ),
        ...(view[field.key] === undefined && { isSet: false }),
      })),
    setParameters(view, p) {
      for (const [field] of members()) if (p.has(field)) view[field.key] = p.value();
    },
    toData(view, w) {
      const data: DataObject = kind === "struct" ? { $type: id } : { $id: w.id, $type: id };
      for (const [field, shape] of members()) {
        const write = (value: unknown): Data => shape.toData(value, w, field);
        data[field.name] = w.optional(view[field.key], (value) =>
          field.descriptor.nullable ? w.nullable(value, write) : write(value),
        );
      }
      return data;
    },
    fromData(view, r) {
      for (const [field, shape] of members()) {
        const read = (): unknown => shape.fromData(r, field);
        if (!r.has(field)) continue;
        view[field.key] = r.optional(field.descriptor.nullable ? () => r.nullable(read) : read);
      }
    },
    rows: (ui) =>
      members().map(([field, shape]) => {
        const { key, description, nullable } = field.descriptor;
        const widget = shape.widget(ui, field);
        const hints = Object.entries(field.descriptor).filter(([name]) => !CALLBACKS.test(name));
        const row = { ...Object.fromEntries(hints), label: description };
        return ui.field(key, nullable ? ui.nullable(widget) : widget, row);
      }),
    copy(from, to, c) {
      for (const [{ key }, shape] of members()) {
        to[key] = c.optional(from[key], (value) => shape.copy(value, c));
      }
    },
  };
}
