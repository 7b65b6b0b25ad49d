import { ts } from "@ts-morph/common";
import { report, type Scanner } from "../scanner.js";
import { quote } from "./site.js";
import { unwrap } from "./nodes.js";
import { declarationOf, initializerOf, isRuntime, symbolOf } from "./symbols.js";
import { whyUnresolved } from "./unresolved.js";

export interface Marking {
  /** `persistent`, `button`, `cvar`, `struct` or `kind:<id>`; or `unknown`, which has been reported. */
  role: string;
  /** The decorator, or the one that a comment's tag was parsed into. */
  node: ts.Decorator;
  /** A cvar's first argument. */
  name?: ts.Expression | undefined;
  options?: ts.Expression | undefined;
}

export type Meaning = Omit<Marking, "node">;

/** Stops constants that refer to each other in a cycle from being followed for ever. */
export const MAX_CHAIN = 50;

export function isClassRole(role: string): boolean {
  return role === "struct" || role.startsWith("kind:");
}

/** The role in a type of `runtime/markers`. It is empty where the type leaves it open. */
export function roleIn(checker: ts.TypeChecker, type: ts.Type, name: string): string | undefined {
  if (type.isUnionOrIntersection()) {
    const roles = type.types.flatMap((part) => roleIn(checker, part, name) ?? []);
    return roles.length > 0 && type.isUnion() ? "" : roles[0];
  }
  if (!isRuntime(type.getSymbol(), "markers", name)) return undefined;
  const [role] = checker.getTypeArguments(type as ts.TypeReference);
  return role?.isStringLiteral() ? role.value : "";
}

/** The role of a marker that has not been called. */
export function markerRoleIn(checker: ts.TypeChecker, type: ts.Type): string | undefined {
  return roleIn(checker, type, "Marker") ?? roleIn(checker, type, "NamingMarker");
}

/** A marker's meaning once it is called. */
export function withArguments({ role }: Meaning, call: ts.CallExpression): Meaning {
  const [first, second] = call.arguments;
  return role === "cvar" ? { role, name: first, options: second } : { role, options: first };
}

/** The marker that an expression gives, if any. One that cannot be read is reported at `decorator`. */
export function meaningOf(
  scanner: Scanner,
  written: ts.Node,
  decorator: ts.Node,
  depth = 0,
): Meaning | undefined {
  if (depth > MAX_CHAIN) return undefined;
  const { checker } = scanner;
  const node = unwrap(written);
  if (ts.isCallExpression(node)) {
    const callee = unwrap(node.expression);
    if (isRuntime(symbolOf(checker, callee), "markers", "defineKind")) {
      // An id that is no literal is reported at the call.
      return { role: roleIn(checker, checker.getTypeAtLocation(node), "Marker") || "unknown" };
    }
    const called = meaningOf(scanner, callee, decorator, depth + 1);
    if (called) return withArguments(called, node);
  }

  const type = checker.getTypeAtLocation(node);
  const role = markerRoleIn(checker, type);
  if (role) return { role };
  const initializer = initializerOf(declarationOf(checker, node));
  const held = initializer && meaningOf(scanner, initializer, decorator, depth + 1);
  if (held) return held;

  const hiddenRole = role ?? roleIn(checker, type, "AppliedMarker");
  if (hiddenRole !== undefined) {
    report(scanner, "hiddenMarker", decorator, {
      message: `${quote(node)} gives a marker, but which one and with what options shows only when the game runs`,
      remedy:
        "Apply the marker itself. To share options, keep them in a constant and spread it: `@persistent({ ...RANGE })`.",
    });
    return { role: hiddenRole || "unknown" };
  }
  const unresolved = type.flags & ts.TypeFlags.Any ? whyUnresolved(scanner, node) : undefined;
  if (!unresolved) return undefined;
  report(scanner, "unresolvedMarker", unresolved.node, {
    message: `A decorator may be a marker, but ${unresolved.cause}`,
    remedy: unresolved.remedy,
    missingPackage: unresolved.missingPackage,
  });
  return { role: "unknown" };
}
