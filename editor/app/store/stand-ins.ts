// The editor has no game and no context, so it runs no constructor, factory or setter of a class with
// side effects. A bare object of the class stands in, and holds the values that the document gives it.
import {
  collectWidgets,
  memo,
  readRows,
  UNDEFINED,
  type ClassBinding,
  type ClassWidgets,
  type Copier,
  type Fields,
  type Registry,
  type Widgets,
} from "../../../runtime/internal.js";
import { Schema, statedValues, TolerantWriter, type Hints } from "../../inspector/internal.js";
import { ChangedRegistry } from "./changed-registry.js";

/** By stand-in, the keys of the fields that have been given a value. Only those are saved. */
const given = new WeakMap<object, Set<string>>();

/** A copier for fields that may lack the value that their type promises. */
function skippingUndefined(copier: Copier): Copier {
  return new Proxy(copier, {
    get:
      (_, method: "list") =>
      (...parts: Parameters<Copier["list"]>) =>
        parts[0] === undefined ? undefined : copier[method](...parts),
  });
}

function standInBinding(binding: ClassBinding, stated: () => Fields): Partial<ClassBinding> {
  const keysOf = (self: object): Set<string> => memo(given, self, () => new Set());
  return {
    construct: true,
    needsContext: undefined,
    sideEffects: false,
    setters: [],
    afterLoad: false,
    takesSaved: true,
    create(_, saved = {}) {
      const [self, values] = [Object.create(binding.class().prototype) as object, stated()];
      given.set(self, new Set(Object.keys(saved)));
      for (const { key } of binding.fields) {
        const set = (value: unknown): void => {
          values[key] = value;
          keysOf(self).add(key);
        };
        Object.defineProperty(self, key, { get: () => values[key], set, enumerable: true });
      }
      return self;
    },
    toData(self, writer) {
      const data = binding.toData(self, writer);
      for (const { key, name, optional } of binding.fields) {
        const isSaved = keysOf(self).has(key) && (optional || self[key] !== undefined);
        if (!isSaved && !(writer instanceof TolerantWriter)) delete data[name];
        else if (self[key] === undefined) data[name] = UNDEFINED;
      }
      return data;
    },
    copy(from, to, copier) {
      binding.copy(from, to, skippingUndefined(copier));
      given.set(to, new Set(keysOf(from)));
    },
    getParameters: (self, copier) => binding.getParameters(self, skippingUndefined(copier)),
  };
}

/** Rows without the buttons and `onChange` callbacks, which would expect a whole object. */
function standInWidgets(widgets: ClassWidgets): ClassWidgets {
  const rows: ClassWidgets["rows"] = (ui) => {
    const changed: Pick<typeof ui, "button" | "field"> = {
      button: (key, press) => ui.button(key, press, { hidden: true }),
      field(key, widget, all = {}) {
        const { onChange: _, ...options } = all;
        const hints: Hints = options.initial ? options : { ...options, unstated: true };
        return ui.field(key, widget, hints);
      },
    };
    // The other methods are inherited, since a spread finds none on the inspector's builder.
    return widgets.rows(Object.setPrototypeOf(changed, ui) as typeof ui);
  };
  return { ...widgets, rows };
}

/** The project's classes as the editor sees them. */
export class EditorSchema extends Schema {
  constructor(
    /** The classes as the game has them. */
    readonly gameRegistry: Registry,
    widgets: Widgets,
  ) {
    const types = [...widgets.values()].map((type) =>
      gameRegistry.find(type.id)?.sideEffects ? standInWidgets(type as ClassWidgets) : type,
    );
    const registry = new ChangedRegistry(gameRegistry, (binding) => {
      if (!binding.sideEffects || !binding.create) return undefined;
      const rows = readRows((widgets.get(binding.id) as ClassWidgets)?.rows ?? (() => []));
      return standInBinding(binding, () => statedValues(gameRegistry, rows));
    });
    super(registry, collectWidgets({ types }));
  }

  override concrete(types: string[], struct: boolean): string[] {
    return super.concrete(types, struct).filter((id) => this.gameRegistry.find(id)!.construct);
  }

  /** No hook runs on the editor's objects. */
  override create(type: string): object {
    return this.registry.find(type)!.create!();
  }
}
