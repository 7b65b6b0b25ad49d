// The option `flags`, which makes a field's numbers masks of an enum's members.
import { ts } from "@ts-morph/common";
import type { Site } from "../../diagnostics/diagnostic.js";
import { mapShape, type ChoiceShape, type Shape } from "../../model/shape.js";
import { report, type Scanner } from "../scanner.js";
import { readWholeObject } from "../shapes/constant-objects.js";
import { partOf } from "../shapes/declared.js";
import { ObjectTable } from "../shapes/object-table.js";
import { readType, type Reading } from "../shapes/read.js";
import { unwrap } from "../syntax/nodes.js";
import { quote } from "../syntax/site.js";
import { symbolOf } from "../syntax/symbols.js";
import type { FieldDraft } from "./drafts.js";

/** The shapes that pass the option on to what they hold. A map's keys are left as they are. */
const CONTAINERS: Shape["shape"][] = ["optional", "list", "tuple", "map"];

/** The members of the enum or the constant object that the option names. `undefined` after a fault. */
function readFlagsOption(scanner: Scanner, node: ts.Node): ChoiceShape | undefined {
  const name = unwrap(node);
  const isName = ts.isIdentifier(name) || ts.isPropertyAccessExpression(name);
  const symbol = isName ? symbolOf(scanner.checker, name) : undefined;
  if (symbol && symbol.flags & ts.SymbolFlags.Enum) {
    const type = scanner.checker.getDeclaredTypeOfSymbol(symbol);
    const subject = { path: "flags", name: symbol.name, node, hints: [] };
    const { shape } = readType(scanner, new ObjectTable(), type, subject);
    return shape.shape === "choice" ? shape : undefined;
  }
  return (
    (symbol && readWholeObject(scanner, symbol)) ??
    report(scanner, "misfitFlags", node, {
      message: `The option \`flags\` is ${quote(node)}, which is no enum and no object of constants`,
      remedy:
        "Name one such as `const Layer = { Wall: 1, Water: 2 } as const`, or give `true` if the field's type is the enum.",
    })
  );
}

function faultOf({ savedBy, members }: ChoiceShape): string | undefined {
  if (savedBy === "value") return "its literals have no names";
  const isMask = (value: unknown): boolean =>
    Number.isSafeInteger(value) && (value as number) >= -(2 ** 31);
  const odd = members.find(({ value }) => !isMask(value));
  if (odd) return `\`${odd.name}\` is ${JSON.stringify(odd.value)}, which is no set of bits`;
  const numeric = members.find(({ name }) => /^-?\d/.test(name));
  return numeric && `the name \`${numeric.name}\` would read as bits`;
}

/** A file from before the field had flags holds a number, so each value is a former name, as in a constant object. */
function asFlags(choice: ChoiceShape): Shape {
  const { oldValues, members, declared } = choice;
  if (oldValues) return { shape: "flags", of: choice };
  const stated = members.flatMap(({ was = [] }) => was);
  const open = members.filter(({ value }) => !stated.includes(String(value)));
  const of: ChoiceShape = {
    ...choice,
    members: members.map((each) =>
      open.includes(each) ? { ...each, was: [...(each.was ?? []), String(each.value)] } : each,
    ),
    oldValues: open.map(({ value }) => value as number),
    ...(declared && { declared: partOf(declared, "flags") }),
  };
  return { shape: "flags", of };
}

/** The members of the flags within a field's shape, if it has any. */
function flagsIn(shape: Shape): ChoiceShape | undefined {
  let found = shape.shape === "flags" ? shape.of : undefined;
  mapShape(shape, (part) => ((found ??= flagsIn(part)), part), String);
  return found;
}

/** A field's shape with masks in place of its numbers and its enum. With `true`, that enum gives the members. */
function withFlags(
  scanner: Scanner,
  key: string,
  whole: Shape,
  given: ChoiceShape | true,
  site: Site | undefined,
): Shape | undefined {
  const refuse = (message: string, remedy: string): undefined =>
    report(scanner, "misfitFlags", site, { message, remedy });
  const choices = new Set<ChoiceShape>();
  const isOf = (choice: ChoiceShape, { members }: ChoiceShape): boolean =>
    members.every(({ name }) => choice.members.some((each) => each.name === name));

  function visit(shape: Shape): Shape {
    if (shape.shape === "map") return { ...shape, of: visit(shape.of) };
    const isTyped = shape.shape === "list" && !["array", "set"].includes(shape.container);
    if (CONTAINERS.includes(shape.shape) && !isTyped) return mapShape(shape, visit, String);
    const own = shape.shape === "choice" ? shape : shape.shape === "flags" ? shape.of : undefined;
    const isNumber = shape.shape === "scalar" && ["number", "int"].includes(shape.type);
    const choice = given === true ? own : (isNumber || (own && isOf(given, own))) && given;
    if (!choice) return shape;
    choices.add(choice);
    return asFlags(choice);
  }
  const shape = visit(whole);
  const fault = [...choices].map(faultOf).find(Boolean);
  if (fault) {
    const remedy =
      "Use an enum or a constant object whose members are whole numbers, such as `1 << 3`.";
    return refuse(`\`${key}\` cannot have \`flags\`, since ${fault}`, remedy);
  }
  if (choices.size > 0) return shape;
  return given === true
    ? refuse(
        `\`${key}\` has \`flags: true\`, but its type names no enum`,
        "Name the enum or the constant object in the option, as in `flags: Layer`.",
      )
    : refuse(
        `\`${key}\` has no number for \`flags\` to apply to`,
        "Make it a `number`, an `Int` or that enum, or an array, a set, a tuple or a map of them. Within an object type, use a `@struct`.",
      );
}

/** A field's type under its option `flags`, or under the flags that it has in a package's base. */
export function applyFlags(
  scanner: Scanner,
  table: ObjectTable,
  { key, options, sites, inherited }: FieldDraft,
  reading: Reading,
): Reading {
  const option = options.flags as ts.Node | boolean | undefined;
  const shipped = option === undefined && inherited && flagsIn(inherited.shape);
  if (reading.outcome !== "read" || !(option || shipped)) return reading;
  const given = shipped
    ? (table.adopt(shipped, {}, inherited.declared) as ChoiceShape)
    : option === true || readFlagsOption(scanner, option as ts.Node);
  const shape = given && withFlags(scanner, key, reading.shape, given, sites["flags"]);
  return shape ? { ...reading, shape } : { ...reading, outcome: "refused" };
}
