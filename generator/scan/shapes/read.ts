import { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { mappedKeysOf, mappedSourceOf } from "../internals.js";
import { isAssignable, type Scanner } from "../scanner.js";
import { spellAnnotation } from "../syntax/javascript.js";
import { readClass, readClassUnion } from "./classes.js";
import { readContainer, readRecord } from "./containers.js";
import { isClassInstance, isPlainObject } from "./kinds.js";
import type { ObjectTable } from "./object-table.js";
import { readObject } from "./objects.js";
import { refuse, REFUSED, show, type Place, type Reader, type Subject } from "./place.js";
import { primitiveIn, readPrimitives } from "./primitives.js";
import { readTaggedUnion } from "./tagged-unions.js";
import { refuseByFlags, refuseObject, refuseParameter } from "./unsupported.js";

const { TypeFlags } = ts;
const UNDEFINED = TypeFlags.Undefined | TypeFlags.Void;

export interface Reading {
  /** Meaningless unless the outcome is `read`. */
  shape: Shape;
  /** `open` if it depends on a type parameter that a subclass may bind. */
  outcome: "read" | "refused" | "open";
  /** Whether it is of a subclass of its value type's class. */
  isSubclass?: boolean | undefined;
}

/** Turns a type into a shape, adds its object types to `objects`, and reports every fault in it. */
export function readType(
  scanner: Scanner,
  objects: ObjectTable,
  type: ts.Type,
  subject: Subject,
): Reading {
  const reader: Reader = {
    scanner,
    objects,
    subject,
    isRefused: false,
    isOpen: false,
    isAborted: false,
    read: (part, place) => readOptional(reader, part, place),
  };
  const { path, name, hints } = subject;
  const undo = objects.checkpoint();
  const shape = reader.read(type, { path, name, hints, objects: [], containers: [] });
  if (!reader.isRefused && !reader.isOpen)
    return { shape, outcome: "read", isSubclass: reader.isSubclass };
  undo();
  return { shape: REFUSED, outcome: reader.isRefused ? "refused" : "open" };
}

function readOptional(reader: Reader, type: ts.Type, place: Place): Shape {
  if (reader.isAborted) return REFUSED;
  const all = type.isUnion() ? type.types : [type];
  const members = all.filter(({ flags }) => !(flags & (UNDEFINED | TypeFlags.Null)));
  if (members.length === 0) {
    const example = `Enemy | ${reader.scanner.checker.typeToString(type)}`;
    const remedy = `Say what else it may hold, as in ${spellAnnotation(reader.subject.node, example)}.`;
    return refuse(reader, place, "vagueType", `can only be ${show(reader, type)}`, remedy);
  }
  if (members.length === all.length) return readMembers(reader, type, members, place);
  const present = reader.scanner.checker.getNonNullableType(type);
  return {
    shape: "optional",
    null: all.some(({ flags }) => flags & TypeFlags.Null),
    undefined: all.some(({ flags }) => flags & UNDEFINED),
    of: readMembers(reader, present, members, place),
  };
}

function readMembers(reader: Reader, whole: ts.Type, written: ts.Type[], place: Place): Shape {
  const { scanner } = reader;
  const members = written.map((member) => underlyingType(scanner, member));
  const open = members.find(isOpen);
  if (open) return refuseParameter(reader, open, place);
  if (members.every(primitiveIn)) return readPrimitives(reader, whole, members, place);
  const [first, second] = members as [ts.Type, ts.Type?];
  if (!second) return readSingle(reader, first, place);
  if (members.every(isClassInstance)) return readClassUnion(reader, whole, members, place);
  if (members.every((member) => isPlainObject(scanner, member))) {
    return readTaggedUnion(reader, whole, members, place);
  }
  return refuse(
    reader,
    place,
    "mixedUnion",
    `is ${show(reader, whole)}, whose members are saved in different ways`,
    'Use one of them, a field for each, or objects with a tag: `{ kind: "a"; value: A } | { kind: "b"; value: B }`.',
  );
}

function readSingle(reader: Reader, type: ts.Type, place: Place): Shape {
  return (
    refuseByFlags(reader, type, place) ??
    readClass(reader, type, place) ??
    readContainer(reader, type, place) ??
    refuseObject(reader, type, place) ??
    readRecord(reader, type, place) ?? { shape: "object", name: readObject(reader, type, place) }
  );
}

function isOpen(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.some(isOpen);
  if (type.flags & (TypeFlags.InstantiableNonPrimitive | TypeFlags.Index)) return true;
  // Such as `Partial<T>` or `Record<K, number>`, which have no members until they are bound.
  const isMapped =
    (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped && type.flags & TypeFlags.Object;
  if (!isMapped) return false;
  const source = mappedSourceOf(type);
  const keys = mappedKeysOf(type);
  return [source, ...(keys?.isUnion() ? keys.types : [keys])].some((part) => part && isOpen(part));
}

/** The type behind `this`, `T & {}`, or a read-only view of a class such as `Readonly<Vec3>`. */
function underlyingType(scanner: Scanner, type: ts.Type): ts.Type {
  const { checker } = scanner;
  const symbol = type.getSymbol();
  const isThis =
    type.flags & TypeFlags.TypeParameter &&
    symbol &&
    !(symbol.flags & ts.SymbolFlags.TypeParameter);
  if (isThis) return checker.getBaseConstraintOfType(type) ?? type;
  const node = symbol?.declarations?.[0];
  if (!node || !ts.isMappedTypeNode(node) || node.questionToken || node.nameType) return type;
  const { constraint } = node.typeParameter;
  const inner = constraint && ts.isTypeOperatorNode(constraint) ? mappedSourceOf(type) : undefined;
  const source = inner && underlyingType(scanner, inner);
  if (!source || !(source.flags & TypeFlags.Object) || isPlainObject(scanner, source)) return type;
  const isRecord = source.getProperties().length === 0 && !isClassInstance(source);
  return !isRecord && isAssignable(scanner, source, type) ? source : type;
}
