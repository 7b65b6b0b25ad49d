import { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { mappedKeysOf, mappedSourceOf } from "../internals.js";
import { isAssignable, type Scanner } from "../scanner.js";
import { spellAnnotation } from "../syntax/javascript.js";
import { pascalCase } from "../syntax/symbols.js";
import { refuseAmbiguousUnions } from "./ambiguous-unions.js";
import { readClass } from "./classes.js";
import { readContainer, readRecord } from "./containers.js";
import { declaredAt, named, partOf } from "./declared.js";
import { readInterface } from "./interfaces.js";
import { isClassInstance, isPlainObject } from "./kinds.js";
import { ObjectTable } from "./object-table.js";
import { readObject } from "./objects.js";
import { isWritten, neverAt, refuse, REFUSED, show, type Place, type Subject } from "./place.js";
import { primitiveIn } from "./primitives.js";
import { readRecursive } from "./recursion.js";
import { readUnion } from "./unions.js";
import { refuseByFlags, refuseObject, refuseParameter } from "./unsupported.js";

const { TypeFlags } = ts;
const UNDEFINED = TypeFlags.Undefined | TypeFlags.Void;

export interface Reading {
  /** Meaningless unless the outcome is `read`. */
  shape: Shape;
  /** `open` if it depends on a type parameter that a subclass may bind. */
  outcome: "read" | "refused" | "open";
  /** Whether a field of this type has to keep its object, which a load then fills. */
  keepsObject?: boolean | undefined;
}

/** Turns a type into a shape, adds its object types to `table`, and reports every fault in it. */
export function readType(
  scanner: Scanner,
  table: ObjectTable,
  type: ts.Type,
  subject: Subject,
): Reading {
  const { path, name, hints, bound = "" } = subject;
  const status: Place["status"] = { isRefused: false, isOpen: false, isAborted: false, unions: [] };
  const undo = table.checkpoint();
  const words = subject.isStored ? "stored" : `${name} ${bound}`;
  const around = declaredAt(scanner, subject.node);
  // A value type's constant is named like its class, but in lower case.
  const owner = subject.isStored ? { ...around, name: pascalCase(around.name) } : around;
  const within = partOf(owner, words);
  const shape = readOptional(type, {
    scanner,
    table,
    subject,
    status,
    read: readOptional,
    path,
    name,
    within,
    hints,
    property: undefined,
    objects: [],
    containers: [],
    enclosing: [],
  });
  if (!status.isRefused && !status.isOpen) refuseAmbiguousUnions(status, table);
  if (status.filled && !status.isRefused && (shape.shape !== "value" || subject.isStored)) {
    refuse(status.filled, "unsavableType", {
      cause: "has a value type with `fill`, so a load needs an object there to fill",
      remedy:
        "Give it a field of its own, of that class alone. If it is assigned later, declare it with `!`.",
    });
  }
  // An object type is read once, and an `untyped` field may have been the first to meet it.
  if (!subject.untyped && table.holdsUntyped(shape)) {
    undo();
    return readType(scanner, new ObjectTable(), type, subject);
  }
  if (!status.isRefused && !status.isOpen)
    return { shape, outcome: "read", keepsObject: status.isSubclass || !!status.filled };
  undo();
  return { shape: REFUSED, outcome: status.isRefused ? "refused" : "open" };
}

function readOptional(type: ts.Type, outer: Place): Shape {
  if (outer.status.isAborted) return REFUSED;
  const within = type.aliasSymbol && named(outer.scanner, type);
  const place = within ? { ...outer, within } : outer;
  const all = type.isUnion() ? type.types : [type];
  const members = all.filter(({ flags }) => !(flags & (UNDEFINED | TypeFlags.Null)));
  if (members.length === 0 && !isWritten(place)) {
    const example = `Enemy | ${place.scanner.checker.typeToString(type)}`;
    return refuse(place, "vagueType", {
      cause: `can only be ${show(place, type)}`,
      remedy: `Say what else it may hold, as in ${spellAnnotation(place.subject.node, example)}.`,
    });
  }
  if (members.length === all.length) return readMembers(type, members, place);
  const present = place.scanner.checker.getNonNullableType(type);
  return {
    shape: "optional",
    null: all.some(({ flags }) => flags & TypeFlags.Null),
    undefined: all.some(({ flags }) => flags & UNDEFINED),
    of: members.length > 0 ? readMembers(present, members, place) : neverAt(place),
  };
}

function readMembers(whole: ts.Type, written: ts.Type[], place: Place): Shape {
  const { scanner } = place;
  const members = written.map((member) => underlyingType(scanner, member));
  const open = members.find(isOpen);
  if (open) return refuseParameter(open, place);
  return readRecursive(whole, place, (inside) =>
    members.length === 1 && !primitiveIn(members[0]!)
      ? readSingle(members[0]!, inside)
      : readUnion(whole, members, inside, readSingle),
  );
}

function readSingle(type: ts.Type, place: Place): Shape {
  return (
    refuseByFlags(type, place) ??
    readClass(type, place) ??
    readContainer(type, place) ??
    readInterface(type, place) ??
    refuseObject(type, place) ??
    readRecord(type, place) ?? { shape: "object", name: readObject(type, place) }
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
