import { ts } from "#compiler";
import { report, type Scanner } from "../scanner.js";
import { quote, siteOf } from "./site.js";
import { declarationOf, initializerOf, isRuntime, symbolOf, unwrap } from "./symbols.js";
import { whyUnresolved } from "./unresolved.js";

export interface Marking {
  /** `persistent`, `button`, `cvar`, `struct` or `kind:<id>`; or `unknown`, which has been reported. */
  role: string;
  node: ts.Decorator;
  /** A cvar's first argument. */
  name?: ts.Expression | undefined;
  options?: ts.Expression | undefined;
}

type Meaning = Omit<Marking, "node">;

/** Constants that name each other in a ring would otherwise be followed for ever. */
export const LONGEST_CHAIN = 50;

export function isClassRole(role: string): boolean {
  return role === "struct" || role.startsWith("kind:");
}

function decoratorsOf(node: ts.Node): readonly ts.Decorator[] {
  // `ts.getDecorators` leaves out those in places where the language allows none.
  return (node as ts.HasDecorators).modifiers?.filter(ts.isDecorator) ?? [];
}

/** The markers among a node's decorators, known by their types and never by their spelling. */
export function markingsOf(scanner: Scanner, node: ts.Node): Marking[] {
  return decoratorsOf(node).flatMap((decorator) => {
    const meaning = meaningOf(scanner, decorator.expression, decorator, 0);
    return meaning ? [{ ...meaning, node: decorator }] : [];
  });
}

/** The first of the markings, with each further one reported. */
export function onlyMarking(
  scanner: Scanner,
  markings: Marking[],
  owner: string,
): Marking | undefined {
  const [first, ...others] = markings.filter(({ role }) => role !== "unknown");
  for (const other of others) {
    report(scanner, "repeatedMarker", other.node, {
      message: `\`${owner}\` has more than one marker`,
      remedy: "Keep one, and give it all the options.",
      label: "marked again here",
      related: first && [{ site: siteOf(first.node), label: "first marked here" }],
    });
  }
  return first ?? markings[0];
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

function meaningOf(
  scanner: Scanner,
  written: ts.Node,
  decorator: ts.Decorator,
  depth: number,
): Meaning | undefined {
  if (depth > LONGEST_CHAIN) return undefined;
  const { checker } = scanner;
  const node = unwrap(written);
  if (ts.isCallExpression(node)) {
    const callee = unwrap(node.expression);
    if (isRuntime(symbolOf(checker, callee), "markers", "defineKind")) {
      // An id that is no literal is reported at the call.
      return { role: roleIn(checker, checker.getTypeAtLocation(node), "Marker") || "unknown" };
    }
    const called = meaningOf(scanner, callee, decorator, depth + 1);
    if (called?.role === "cvar") {
      return { role: called.role, name: node.arguments[0], options: node.arguments[1] };
    }
    if (called) return { role: called.role, options: node.arguments[0] };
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
  });
  return { role: "unknown" };
}
