import { ts } from "@ts-morph/common";
import type { Details, Fault } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { Declared, OneOfShape, Shape } from "../../model/shape.js";
import { report, type Scanner } from "../scanner.js";
import { annotationOf } from "../syntax/javascript.js";
import { declaredHere } from "../syntax/symbols.js";
import type { Hint } from "./hints.js";
import type { ObjectTable } from "./object-table.js";

/** A field, or the result of `toData`: the root of a type. */
export interface Subject {
  path: string;
  /** What to call an object type that has no name. */
  name: string;
  /** For a field of a generic base, the base's type arguments in words. */
  bound?: string | undefined;
  /** Where faults are reported. */
  node: ts.Node;
  related?: NonNullable<Diagnostic["related"]>;
  hints: Hint[];
  /** Whether a subclass may yet bind a type parameter. */
  mayBeOpen?: boolean;
  /** Whether a declaration file may have erased the type. */
  isErased?: boolean;
  /** The remedy for a type that is too wide, where the user cannot edit its declaration. */
  narrowing?: string | undefined;
  /** Whether `any` is data without a schema. It is `undefined` where no option could say so. */
  untyped?: boolean;
  /** Whether this is the result of `toData`. */
  isStored?: boolean;
  /** Which of the objects in it a load of its owner has to build. */
  builds?: "structs" | "all" | undefined;
}

/** What has been met in a subject's type so far. All its places share one. */
export interface Status {
  isRefused: boolean;
  isOpen: boolean;
  /** Set if the subject is of a subclass of its value type's class. */
  isSubclass?: boolean;
  /** The first place that has a value type with `fill`. */
  filled?: Place;
  /** The unions that have been read, whose members are compared once all object types are known. */
  unions: { place: Place; members: { shape: Shape; types: ts.Type[] }[]; whole: OneOfShape }[];
  /** Set on meeting an endlessly recursive type, after which nothing more is read. */
  isAborted: boolean;
}

/** A position within a subject's type. */
export interface Place {
  scanner: Scanner;
  table: ObjectTable;
  subject: Subject;
  status: Status;
  /** Reads any part of a type. It is held here so that the shapes' modules need no import cycle. */
  read(type: ts.Type, place: Place): Shape;
  /** Such as `job.steps[].done`. */
  path: string;
  name: string;
  /** What a type that has no name is a part of. */
  within: Declared;
  /** Syntax that may give this part's order, the nearest first. */
  hints: Hint[];
  /** The declaration of the innermost property on the path. */
  property?: ts.Declaration | undefined;
  /** The object types on the path. */
  objects: ts.Type[];
  /** The containers on the path since the last object type. */
  containers: ts.Type[];
  /** Likewise the types that one within them may turn out to be. */
  enclosing: Enclosing[];
}

export interface Enclosing {
  type: ts.Type;
  /** Unique on the path. */
  name: string;
  isRecursive: boolean;
}

/** Stands in for a shape that was refused, in a model that is never used. */
export const REFUSED: Shape = { shape: "scalar", type: "number" };

/** The shape that takes no value. */
export function neverAt({ within }: Place): Shape {
  return {
    shape: "oneOf",
    members: [],
    declared: { ...within, part: `${within.part ?? ""}Never` },
  };
}

/** Whether the type here is written in source. One that was inferred from `null`, `[]` or `{}` is meant to hold more. */
export function isWritten({ hints: [hint] }: Place): boolean {
  return !!hint && (ts.isTypeNode(hint.node) || !!annotationOf(hint.node));
}

/** `otherwise` is a second remedy. */
type Refusal = { cause: string; otherwise?: string | undefined } & Pick<
  Details,
  "remedy" | "missingPackage"
>;

/** Reports that the type at `place` cannot be saved. `cause` completes a sentence about it. */
export function refuse(place: Place, fault: Fault, { cause, otherwise, ...rest }: Refusal): Shape {
  const { scanner, subject, property } = place;
  const related = [...declaredHere(scanner, property), ...(subject.related ?? [])];
  const message = `\`${place.path}\` ${cause}`;
  const isWide = place.path === subject.path && ["vagueType", "ambiguousUnion"].includes(fault);
  const first = (isWide && subject.narrowing) || rest.remedy;
  const remedy = otherwise ? `${first}\n${otherwise}` : first;
  report(scanner, fault, subject.node, { ...rest, message, remedy, related });
  return abandon(place);
}

/** Gives up on a type whose fault is reported elsewhere. */
export function abandon(place: Place): Shape {
  place.status.isRefused = true;
  return REFUSED;
}

export function show({ scanner }: Place, type: ts.Type): string {
  return `\`${scanner.checker.typeToString(type)}\``;
}
