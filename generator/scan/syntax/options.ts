import type { ts } from "@ts-morph/common";
import type { ButtonOptions, ClassOptions, FieldOptions } from "../../../runtime/index.js";
import type {
  ClassRequestType,
  CvarOptions,
  InputPort,
  OutputPort,
  StageOptions,
} from "../../../runtime/internal.js";
import type { Named } from "../../check/sites.js";
import type { Site } from "../../diagnostics/diagnostic.js";
import { didYouMean } from "../../suggest.js";
import { report, type Scanner } from "../scanner.js";
import { constantOf, entriesOf } from "./constants.js";
import { NotConstant, type Entry } from "./literals.js";
import { nameNodeOf, quote, siteOf } from "./site.js";

interface OptionType {
  expected: string;
  accepts(value: unknown): boolean;
  /** Whether it may be a name too. That is handed on as its node, for the caller to read. */
  takesName?: true;
}

export type OptionTable<Options> = Record<keyof Options, OptionType>;

/** The options as written. An infinite limit is present but `undefined`, so it lifts a base's. */
export interface Given<Options> {
  values: Options;
  sites: Partial<Record<string, Site>>;
  /** Whether anything was refused, so that an absent option proves nothing. */
  isPartial: boolean;
}

const REQUEST_TYPES = Object.keys({
  MODEL: 0,
  ANIMATION: 0,
  GUI_TEXT: 0,
  LIGHT: 0,
  SOUND: 0,
  CAMERA_RIG: 0,
  TRIGGER: 0,
} satisfies Record<ClassRequestType, 0>);

export const TEXT: OptionType = {
  expected: "a string",
  accepts: (value) => typeof value === "string",
};
export const SWITCH: OptionType = {
  expected: "`true` or `false`",
  accepts: (value) => typeof value === "boolean",
};
const FINITE: OptionType = { expected: "a finite number", accepts: Number.isFinite };
const MEMBER: OptionType = { ...TEXT, expected: "the name of a member, as a string" };
const NAMES: OptionType = {
  expected: "a string or an array of strings",
  accepts: (value) => [value].flat().every(TEXT.accepts),
};
const oneOf = (...texts: string[]): OptionType => ({
  expected: `one of ${texts.map((text) => `"${text}"`).join(", ")}`,
  accepts: (value) => texts.includes(value as string),
});
const limit = (open: number): OptionType => ({
  expected: `a finite number or ${open}`,
  accepts: (value) => Number.isFinite(value) || value === open,
});

export const CLASS_OPTIONS: OptionTable<ClassOptions> = {
  id: TEXT,
  label: TEXT,
  was: NAMES,
  version: FINITE,
  retired: NAMES,
  requestType: oneOf(...REQUEST_TYPES),
  fields: {
    expected: "an array of names, or an object of options by name: `{ x: {}, alpha: { max: 1 } }`",
    accepts: (value) =>
      typeof value === "object" && (Array.isArray(value) ? NAMES.accepts(value) : !!value),
  },
  construct: SWITCH,
};

const PORTS: OptionType = {
  expected: 'an object of ports by name: `{ base: {}, depth: { kind: "depth" } }`',
  accepts: (value) => typeof value === "object" && value !== null && !Array.isArray(value),
};

export const STAGE_OPTIONS: OptionTable<StageOptions> = {
  ...CLASS_OPTIONS,
  inputs: PORTS,
  outputs: PORTS,
};

export const INPUT_OPTIONS: OptionTable<InputPort> = { kind: oneOf("color", "depth"), was: NAMES };

export const OUTPUT_OPTIONS: OptionTable<OutputPort> = {
  ...INPUT_OPTIONS,
  format: oneOf("rgba8", "rgba16f", "rgba32f", "depth24", "depth32f"),
  scale: {
    expected: "a number above 0, and 4 at most",
    accepts: (value) => typeof value === "number" && value > 0 && value <= 4,
  },
};

/** In the order in which the model lists them. */
export const FIELD_OPTIONS: OptionTable<FieldOptions> = {
  label: TEXT,
  group: TEXT,
  min: limit(-Infinity),
  max: limit(Infinity),
  softMin: limit(-Infinity),
  softMax: limit(Infinity),
  step: FINITE,
  unit: TEXT,
  widget: TEXT,
  hidden: SWITCH,
  readOnly: SWITCH,
  editorOnly: SWITCH,
  constant: SWITCH,
  inline: SWITCH,
  untyped: SWITCH,
  flags: { ...SWITCH, expected: "an enum, a constant object, or `true`", takesName: true },
  showIf: MEMBER,
  enableIf: MEMBER,
  validate: MEMBER,
  onChange: MEMBER,
  was: NAMES,
};

export const CVAR_OPTIONS = Object.fromEntries(
  Object.entries(FIELD_OPTIONS).filter(
    ([name]) => !["editorOnly", "constant", "inline", "untyped", "flags"].includes(name),
  ),
) as OptionTable<CvarOptions>;

/** What to do in place of the field options that other engines have, or that a cvar lacks. */
const FOREIGN_OPTIONS = new Map([
  ["tooltip", "Write it as the field's doc comment: `/** How far it sees. */`."],
  ["range", "Use `min` and `max`, or `softMin` and `softMax` for a slider alone."],
  ["default", "Give the field an initial value instead, as in `hp = 100`."],
  ["name", "Use `label` for the name that designers see, or `was` for a former name."],
  ["displayName", "Use `label`."],
  [
    "flags",
    "A cvar cannot have flags. Give each flag a `boolean` cvar of its own, or use an `Int`.",
  ],
  ["type", "Remove it: the type is read from the field's declaration."],
]);

export const BUTTON_OPTIONS: OptionTable<ButtonOptions> = { label: TEXT, group: TEXT };

/** Reads a marker's argument. The keys in `others` are allowed, and left to the caller. */
export function readOptions<Options>(
  scanner: Scanner,
  argument: ts.Node | undefined,
  table: OptionTable<Options>,
  others: string[] = [],
): Given<Partial<Options>> {
  const given: Given<Record<string, unknown>> = { values: {}, sites: {}, isPartial: false };
  const before = scanner.diagnostics.length;
  const entries = argument ? optionEntries(scanner, argument, "id" in table) : [];
  for (const [index, entry] of entries.entries()) {
    const { name, node } = entry;
    const siblings = entries.slice(0, index).filter((other) => other.node.parent === node.parent);
    const twin = siblings.find((other) => other.name === name && other.node !== node);
    if (twin) {
      report(scanner, "repeatedOption", nameNodeOf(node), {
        message: `The option \`${name}\` is given twice`,
        remedy: "Keep one of the two.",
        related: [{ site: siteOf(nameNodeOf(twin.node)), label: "first given here" }],
      });
    } else if (Object.hasOwn(table, name)) {
      readOption(scanner, entry, table[name as keyof Options], given);
    } else if (!others.includes(name)) {
      const known = [...Object.keys(table), ...others];
      report(scanner, "unknownOption", nameNodeOf(node), {
        message: `There is no option \`${name}\` here`,
        remedy:
          (table === FIELD_OPTIONS || table === CVAR_OPTIONS
            ? FOREIGN_OPTIONS.get(name)
            : undefined) ??
          didYouMean(name, known) ??
          `Remove it. The options are ${known.join(", ")}.`,
      });
    }
  }
  return { ...given, isPartial: scanner.diagnostics.length > before } as Given<Partial<Options>>;
}

/** The names in a `was` or `retired` option. */
export function namesIn<Key extends string>(
  given: Given<Partial<Record<Key, string | readonly string[]>>>,
  key: Key,
): Named[] {
  const site = given.sites[key];
  const names = [given.values[key] ?? []].flat() as string[];
  return site ? [...new Set(names)].map((name) => ({ name, site })) : [];
}

export function optionEntries(scanner: Scanner, argument: ts.Node, hasId: boolean): Entry[] {
  const entries = entriesOf(scanner, argument);
  if (!(entries instanceof NotConstant)) return entries;
  const value = constantOf(scanner, argument);
  if (value === undefined) return [];
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    reportVariable(scanner, "These options are", argument, entries);
  } else {
    report(scanner, "mistypedOption", argument, {
      message: `The options must be an object, but they are ${describe(value)}`,
      remedy: `Name each option, as in \`{ ${hasId ? 'id: "turret"' : 'label: "Hit points"'} }\`.`,
    });
  }
  return [];
}

function readOption(
  scanner: Scanner,
  { name, node, value: written }: Entry,
  type: OptionType,
  given: Given<Record<string, unknown>>,
): void {
  const value = constantOf(scanner, written);
  if (type.takesName && typeof value === "object") {
    given.values[name] = written;
    given.sites[name] = siteOf(node);
  } else if (value instanceof NotConstant) {
    reportVariable(scanner, `The option \`${name}\` is`, written, value);
  } else if (value !== undefined && !type.accepts(value)) {
    report(scanner, "mistypedOption", written, {
      message: `The option \`${name}\` is ${describe(value)}`,
      remedy: `Give ${type.expected}.`,
    });
  } else {
    // The model is JSON, which has neither infinities nor a negative zero.
    const isOpen = value === Infinity || value === -Infinity;
    given.values[name] = isOpen ? undefined : value === 0 ? 0 : value;
    given.sites[name] = siteOf(node);
  }
}

function reportVariable(
  scanner: Scanner,
  subject: string,
  node: ts.Node,
  cause: NotConstant,
): void {
  const isInside =
    cause.node.getSourceFile() === node.getSourceFile() &&
    cause.node.pos >= node.pos &&
    cause.node.end <= node.end;
  const label = "known only when the game runs";
  report(scanner, "variableOption", isInside ? cause.node : node, {
    message: `${subject} not constant, because of ${quote(cause.node)}`,
    remedy:
      "Use literals, enum members, `const`s and arithmetic on them. A rule that depends on the game's state goes in a `validate` method.",
    label,
    related:
      !isInside && scanner.own.has(cause.node.getSourceFile())
        ? [{ site: siteOf(cause.node), label }]
        : [],
  });
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the string ${JSON.stringify(value)}`;
  if (typeof value === "bigint") return `the bigint ${value}n`;
  if (Array.isArray(value)) return `the array [${value.map(describe).join(", ")}]`;
  return typeof value === "object" && value !== null ? "an object or a function" : String(value);
}
