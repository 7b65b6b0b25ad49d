import {
  defineClass,
  describe,
  literals,
  Registry,
  type ClassBinding,
  type CvarSet,
  type Field,
  type Fields,
  type FieldSpec,
  type Rows,
  type ValueReader,
  type Variable,
  type WidgetBuilder,
} from "../../../runtime/internal.js";
import type { CvarValue } from "../../../runtime/cvars/index.js";
import { Edits, type Change, type FieldEdit } from "./edits.js";
import type { Hints } from "./handle.js";

/** A field of the settings object that `cvarsAsObject` makes. */
interface Slot {
  field: Field;
  read(r: ValueReader): unknown;
  get(): CvarValue;
  set(value: CvarValue): void;
}

/** Ends the key of the field that says whether a cvar is set. No cvar has a space in its name. */
const IS_SET = " is set";

const METHODS = { string: "string", int: "int", float: "number", boolean: "boolean" } as const;

/**
 * Two fields for a cvar: its value, and a flag without a row that says whether it is set. An undo
 * or a cancelled drag thus restores the flag too, and leaves nothing in the player's file.
 */
function slotsOf(variable: Variable): Slot[] {
  const { name, type, hints, rule } = variable;
  const { min = -Infinity, max = Infinity } = hints;
  const fieldOf = (key: string, spec: FieldSpec): Field => describe({ [key]: spec })[key]!;
  const choice = literals(...(rule.choice?.saved ?? []));
  const value: Slot = {
    field: fieldOf(name, {
      shape: type === "choice" ? ["choice", choice] : METHODS[type],
      min,
      max,
    }),
    read: (r) => (type === "choice" ? r.choice(choice) : r[METHODS[type]]()),
    get: () => rule.choice?.toData.get(variable.value) ?? variable.value,
    set: (data) => (variable.value = rule.choice?.fromData.get(data) ?? data),
  };
  const isSet: Slot = {
    field: fieldOf(name + IS_SET, { shape: "boolean" }),
    read: (r) => r.boolean(),
    get: () => variable.isSet,
    set: (data) => (data ? variable.store(variable.value, true) : variable.reset()),
  };
  return [value, isSet];
}

function rowOf(variable: Variable, ui: WidgetBuilder): unknown {
  const { name, type, rule } = variable;
  // The cvar calls its `onChange` itself, whoever changes it.
  const { help, onChange: _, label = name, ...details } = rule.details;
  const hints: Hints = {
    ...details,
    label,
    tooltip: help ? `${help}\n${name}` : name,
    override: { isSet: () => variable.isSet, revert: () => variable.reset() },
  };
  const widget = type === "choice" ? ui.choice(...rule.choice!.saved) : ui[METHODS[type]]();
  return ui.field(name, widget, hints);
}

/** Presents the declared cvars as the fields of one object, which is what an inspector edits. */
export function cvarsAsObject(
  set: CvarSet,
  label: string,
  filter: (name: string) => boolean,
): { registry: Registry; target: object } {
  class Settings {}
  let layout: { count: number; slots: Slot[]; fields: Field[]; rows: Rows } | undefined;
  const current = (): NonNullable<typeof layout> => {
    if (layout?.count === set.declared.length) return layout;
    const shown = set.declared.filter(({ name }) => filter(name));
    const slots = shown.flatMap(slotsOf);
    const rows: Rows = (ui) => shown.map((variable) => rowOf(variable, ui));
    const fields = slots.map(({ field }) => field);
    return (layout = { count: set.declared.length, slots, fields, rows });
  };
  const values = (): Record<string, CvarValue> =>
    Object.fromEntries(current().slots.map(({ field, get }) => [field.key, get()]));

  const binding: ClassBinding = {
    ...defineClass({ id: "Settings", kind: "definition", class: () => Settings, label }),
    create: () => new Settings(),
    get fields(): Field[] {
      return current().fields;
    },
    get rows(): Rows {
      return current().rows;
    },
    view: { open: values, close(): void {} },
    toData: values,
    fromData(draft: Fields, r): void {
      for (const { field, read } of current().slots) if (r.has(field)) draft[field.key] = read(r);
    },
    setParameters(_, p): void {
      for (const slot of current().slots) if (p.has(slot.field)) slot.set(p.value());
    },
  };
  const registry = new Registry({ contract: 1, bindings: () => [binding] });
  return { registry, target: new Settings() };
}

/** The edits of the object that `cvarsAsObject` makes, as changes of cvars. */
export class CvarEdits extends Edits {
  override readonly isForPlayers = true;

  override listed(): FieldEdit[] {
    return this.all().filter(({ field }) => !field.key.endsWith(IS_SET));
  }

  override revert(edit: FieldEdit): void {
    const isSet = this.get(edit.object, edit.field.name + IS_SET);
    super.revert(edit, ...(isSet ? [isSet] : []));
  }

  override changeOf({ field, value }: FieldEdit): Change {
    return { cvar: field.key, value };
  }
}
