import { ts } from "@ts-morph/common";
import { report, type Scanner } from "../scanner.js";
import { commentMarkingsOf } from "./comment-markers.js";
import { meaningOf, type Marking } from "./markers.js";
import { siteOf } from "./site.js";

/** The markers in a node's doc comments and among its decorators. */
export function markingsOf(scanner: Scanner, node: ts.Node): Marking[] {
  return [...commentMarkingsOf(scanner, node), ...decoratorMarkingsOf(scanner, node)];
}

/** The markers among a node's decorators, known by their types and never by their spelling. */
export function decoratorMarkingsOf(scanner: Scanner, node: ts.Node): Marking[] {
  // `ts.getDecorators` leaves out those in places where the language allows none.
  const decorators = (node as ts.HasDecorators).modifiers?.filter(ts.isDecorator) ?? [];
  return decorators.flatMap((decorator) => {
    const meaning = meaningOf(scanner, decorator.expression, decorator);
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
