// Refuses a union if one value can be of two of its members.
import { Overlap, primitiveOf } from "../../model/overlap.js";
import { mapShape, type OneOfShape, type Shape } from "../../model/shape.js";
import type { ObjectTable } from "./object-table.js";
import { refuse, type Status } from "./place.js";

/** The unions that have been read and those within them, by which a `recursion` is followed. */
function unionsAround(status: Status): OneOfShape[] {
  const found: OneOfShape[] = [];
  const visit = (shape: Shape): Shape => {
    if (shape.shape === "oneOf") found.push(shape);
    return mapShape(shape, visit, (name) => name);
  };
  for (const { whole } of status.unions) visit(whole);
  return found;
}

/** Reports each union that has been read and in which one value would fit two members. */
export function refuseAmbiguousUnions(status: Status, table: ObjectTable): void {
  if (status.unions.length === 0) return;
  const overlap = new Overlap({ objects: table.toModel(), unions: unionsAround(status) });
  for (const { place, members } of status.unions) {
    const pairs = members.flatMap((a, at) => members.slice(at + 1).map((b) => [a, b] as const));
    // An enum's member is saved by name, and any other value of its base type as it is.
    const isBeside = (a: Shape, b: Shape): boolean => a.shape === "choice" && !!primitiveOf(b);
    const pair = pairs.find(
      ([{ shape: a }, { shape: b }]) => !isBeside(a, b) && !isBeside(b, a) && overlap.of(a, b),
    );
    if (!pair) continue;
    const [a, b] = pair.map(({ types }) =>
      types.map((type) => place.scanner.checker.typeToString(type)).join(" | "),
    );
    const isList = pair.some(({ shape }) => shape.shape === "list" || shape.shape === "tuple");
    refuse(place, "ambiguousUnion", {
      cause: `may be \`${a}\` or \`${b}\`, and one value can be both`,
      remedy: isList
        ? "Keep the wider of the two, or put the union inside one list: `(A | B)[]`."
        : 'Make them one type, or give each a required property that the other lacks, or a literal of its own, such as `kind: "circle"`.',
    });
  }
}
