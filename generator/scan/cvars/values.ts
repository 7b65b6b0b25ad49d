import { ts } from "@ts-morph/common";
import type { CvarModel } from "../../model/model.js";
import type { Shape } from "../../model/shape.js";
import { emptinessOf } from "../classes/emptiness.js";
import { widenFreshLiterals } from "../internals.js";
import { report, type Scanner } from "../scanner.js";
import { hintAt } from "../shapes/hints.js";
import { ObjectTable } from "../shapes/object-table.js";
import { primitiveIn } from "../shapes/primitives.js";
import { readType } from "../shapes/read.js";
import { constantOf } from "../syntax/constants.js";
import { quote } from "../syntax/site.js";
import { unwrap } from "../syntax/nodes.js";

const LINE_BREAK = /[\r\n]/;

/** A cvar's shape, which a line of a config file must be able to hold. `undefined` if refused. */
export function readCvarType(
  scanner: Scanner,
  key: string,
  field: ts.PropertyDeclaration,
): Shape | undefined {
  const { checker } = scanner;
  const node = field.type ?? field.name;
  const type = widenFreshLiterals(checker, checker.getTypeAtLocation(field.name));
  const refuse = (cause: string): undefined =>
    report(scanner, "unsupportedCvar", node, {
      message: `\`${key}\` is \`${checker.typeToString(type)}\`, ${cause}`,
      remedy:
        "Use `string`, `number`, `Int`, `boolean`, an enum or a union of literals. Give each part of a vector its own cvar, and let an empty string or 0 stand for none.",
    });
  const fits = (part: ts.Type): boolean =>
    primitiveIn(part) !== undefined && !(primitiveIn(part)!.flags & ts.TypeFlags.BigIntLike);
  // `any` is left to `readType`, which can say where it comes from.
  if (!(type.flags & ts.TypeFlags.Any) && !(type.isUnion() ? type.types : [type]).every(fits)) {
    return refuse("which a cvar cannot hold");
  }
  const subject = { path: key, name: key, node, hints: [hintAt(field)] };
  const { shape, outcome } = readType(scanner, new ObjectTable(), type, subject);
  if (shape.shape === "oneOf") return refuse("whose members a line of text cannot tell apart");
  if (shape.shape === "choice" && shape.members.some(({ name }) => LINE_BREAK.test(name))) {
    return refuse("in which a member has a line break");
  }
  return outcome === "read" ? shape : undefined;
}

/** Checks a default that is a constant. `createCvars` checks the others at run time. */
export function checkDefault(
  scanner: Scanner,
  cvar: CvarModel,
  { initializer, name }: ts.PropertyDeclaration,
): void {
  if (!initializer || emptinessOf(unwrap(initializer))) {
    return report(scanner, "invalidCvarDefault", initializer ?? name, {
      message: `The cvar \`${cvar.key}\` has no default`,
      remedy: "Give the field an initial value, which players get until they choose another.",
    });
  }
  const fault = faultOf(cvar, constantOf(scanner, initializer));
  if (!fault) return;
  report(scanner, "invalidCvarDefault", initializer, {
    message: `The default of \`${cvar.key}\` is ${quote(initializer)}, which ${fault}`,
    remedy: "Give a default that the cvar would accept from a player, or widen what it accepts.",
  });
}

function faultOf({ shape, options }: CvarModel, value: unknown): string | undefined {
  if (typeof value === "string") return LINE_BREAK.test(value) ? "has a line break" : undefined;
  if (typeof value !== "number") return undefined;
  if (shape.shape === "choice") {
    return shape.members.some((member) => member.value === value) ? undefined : "is no member";
  }
  const { min = -Infinity, max = Infinity } = options;
  if (Number.isNaN(value)) return "is not a number";
  if (shape.shape === "scalar" && shape.type === "int" && !Number.isSafeInteger(value)) {
    return "is not a safe integer";
  }
  // Limits that contradict each other have a diagnostic of their own.
  if (min > max) return undefined;
  if (value < min) return `is below its \`min\` of ${min}`;
  return value > max ? `is above its \`max\` of ${max}` : undefined;
}
