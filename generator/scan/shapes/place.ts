import type { ts } from "@ts-morph/common";
import type { Fault } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { Shape } from "../../model/shape.js";
import { report, type Scanner } from "../scanner.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import type { Hint } from "./hints.js";
import type { ObjectTable } from "./object-table.js";

/** A field, or the result of `toData`: the root of a type. */
export interface Subject {
  path: string;
  /** What to call an object type that has no name. */
  name: string;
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
  /** Whether this is the result of `toData`. */
  isStored?: boolean;
  /** Which of the objects in it a load of its owner has to build. */
  builds?: "structs" | "all" | undefined;
}

/** The state of reading one subject's type. */
export interface Reader {
  scanner: Scanner;
  objects: ObjectTable;
  subject: Subject;
  isRefused: boolean;
  isOpen: boolean;
  /** Set if the subject is of a subclass of its value type's class. */
  isSubclass?: boolean;
  /** Set on meeting an endlessly recursive type, after which nothing more is read. */
  isAborted: boolean;
  /** Reads any part of a type. It is held here so that the shapes' modules need no import cycle. */
  read(type: ts.Type, place: Place): Shape;
}

/** A position within a subject's type. */
export interface Place {
  /** Such as `job.steps[].done`. */
  path: string;
  name: string;
  /** Syntax that may give this part's order, the nearest first. */
  hints: Hint[];
  /** The declaration of the innermost property on the path. */
  property?: ts.Declaration | undefined;
  /** The object types on the path. */
  objects: ts.Type[];
  /** The containers on the path since the last object type. */
  containers: ts.Type[];
}

/** Stands in for a shape that was refused, in a model that is never used. */
export const REFUSED: Shape = { shape: "scalar", type: "number" };

/** Reports that the type at `place` cannot be saved. `cause` completes a sentence about it. */
export function refuse(
  reader: Reader,
  place: Place,
  fault: Fault,
  cause: string,
  remedy: string,
  missingPackage?: string,
): Shape {
  const { scanner, subject } = reader;
  const { property } = place;
  const related = [...(subject.related ?? [])];
  if (property && scanner.own.has(property.getSourceFile())) {
    related.unshift({ site: siteOf(nameNodeOf(property)), label: "declared here" });
  }
  const message = `\`${place.path}\` ${cause}`;
  const isWide = place.path === subject.path && ["vagueType", "mixedUnion"].includes(fault);
  if (isWide) remedy = subject.narrowing ?? remedy;
  report(scanner, fault, subject.node, { message, remedy, related, missingPackage });
  return abandon(reader);
}

/** Gives up on a type whose fault is reported elsewhere. */
export function abandon(reader: Reader): Shape {
  reader.isRefused = true;
  return REFUSED;
}

export function show({ scanner }: Reader, type: ts.Type): string {
  return `\`${scanner.checker.typeToString(type)}\``;
}
