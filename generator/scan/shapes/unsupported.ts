import { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { isErrorType } from "../internals.js";
import { isInJavaScript, spellAnnotation } from "../syntax/javascript.js";
import { firstUnresolved } from "../syntax/unresolved.js";
import { builtinName, isCallable, isClassInstance, isPlainObject, methodsOf } from "./kinds.js";
import { isWritten, neverAt, refuse, REFUSED, show, type Place } from "./place.js";

const { TypeFlags } = ts;
const KEEP_OUT = "Keep it in a field without a marker, and restore it in `afterLoad()`.";
const OFFER_UNTYPED =
  "Or give the field the option `untyped: true`, to save whatever plain data and marked objects it holds.";
const OFFER_CLASSES =
  "Or give the field the option `untyped: true`, to save a marked class by its id.";

const INSTEAD: Record<string, string> = {
  Promise: "Save its result instead, and start the work again in `afterLoad()`.",
  RegExp: "Save its source as a `string`, or adapt `RegExp` with `defineValueType`.",
  WeakMap: "Use a `Map`, whose entries can be listed.",
  WeakSet: "Use a `Set`, whose items can be listed.",
  WeakRef: "Refer to the object itself.",
  ArrayBuffer: "Use a `Uint8Array`.",
  DataView: "Use a `Uint8Array`.",
  Number: "Write `number`, in lower case.",
  String: "Write `string`, in lower case.",
  Boolean: "Write `boolean`, in lower case.",
  BigInt: "Write `bigint`, in lower case.",
};

/** An example of an annotation for each container. */
const EXAMPLES: Record<string, string> = {
  Array: "string[]",
  Set: "Set<string>",
  Map: "Map<string, number>",
};

function askForAnnotation({ scanner, subject: { node }, containers: [container] }: Place): string {
  const example = container && EXAMPLES[builtinName(scanner, container) ?? ""];
  // JavaScript's `this.target = null` is `any`.
  const usual = isInJavaScript(node) ? ["number", "Enemy | null"] : ["string[]", EXAMPLES["Map"]!];
  const examples = (example ? [example] : usual).map((type) => spellAnnotation(node, type));
  return `Annotate it with the type of its data, as in ${examples.join(" or ")}.`;
}

export function refuseParameter(type: ts.Type, place: Place): Shape {
  if (place.subject.mayBeOpen) {
    place.status.isOpen = true;
    return REFUSED;
  }
  return refuse(place, "unboundParameter", {
    cause: `is ${show(place, type)}, which nothing binds to a type`,
    remedy:
      "Make the class `abstract` and mark subclasses that bind the parameter, as in `class Fade extends Track<number>`.",
  });
}

/** `any`, `unknown`, `object`, and a `{}` that has no name. */
function takesAnything({ scanner }: Place, type: ts.Type): boolean {
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive)) return true;
  const isUnnamed =
    !type.aliasSymbol &&
    !((type.getSymbol()?.flags ?? 0) & ts.SymbolFlags.Type & ~ts.SymbolFlags.TypeLiteral);
  if (!isUnnamed || type.isIntersection() || !isPlainObject(scanner, type)) return false;
  return type.getProperties().length + scanner.checker.getIndexInfosOfType(type).length === 0;
}

/** Refuses all that is neither a primitive with a shape nor an object, but for `any` and classes in an `untyped` field. */
export function refuseByFlags(type: ts.Type, place: Place): Shape | undefined {
  if (type.flags & TypeFlags.Any && isErrorType(type)) {
    const unresolved = firstUnresolved(place.scanner, place.hints[0]?.node);
    const cause = `has a type that does not resolve, since ${unresolved?.cause ?? "a name in it is not found"}`;
    const remedy =
      unresolved?.remedy ??
      "Run `npx tsc --noEmit` to see which. Nothing that is scanned may come from the output folder.";
    return refuse(place, "unresolvedType", {
      cause,
      remedy,
      missingPackage: unresolved?.missingPackage,
    });
  }
  if (type.flags & TypeFlags.Any && place.subject.isErased) {
    return refuse(place, "vagueType", {
      cause: "is private to a generic class of a package, whose declaration file erases its type",
      remedy: "Make the field `protected` in that package.",
    });
  }
  // As in `Record<string, never>`, which is an object that stays empty.
  if (type.flags & TypeFlags.Never && place.containers.length > 0 && isWritten(place)) {
    return neverAt(place);
  }
  const isAnything = takesAnything(place, type);
  if (isAnything || type.flags & TypeFlags.Never) {
    const cause = `is ${show(place, type)}, which does not say what to save`;
    const { isStored, untyped } = place.subject;
    if (isAnything && untyped) {
      const of: Shape = { shape: "untyped" };
      const isItem = place.containers.length > 0;
      return isItem ? of : { shape: "optional", null: false, undefined: true, of };
    }
    return refuse(place, "vagueType", {
      cause,
      remedy: isStored ? "Give `toData` a return type." : askForAnnotation(place),
      otherwise: isAnything && untyped === false ? OFFER_UNTYPED : undefined,
    });
  }
  if (type.flags & TypeFlags.ESSymbolLike) {
    return refuse(place, "unsavableType", {
      cause: "is a symbol, which lasts only as long as the program runs",
      remedy: "Use an enum or a union of strings.",
    });
  }
  const isFunction = builtinName(place.scanner, type) === "Function";
  if (isCallable(type) || isFunction) {
    const { untyped } = place.subject;
    const isClass = type.getConstructSignatures().length > 0;
    if ((isClass || isFunction) && untyped) return { shape: "untyped" };
    const what = isClass ? "a class itself, not an object of it" : "a function";
    return refuse(place, "unsavableType", {
      cause: `is ${what}, and code cannot be saved`,
      remedy:
        "Save an enum that selects the behaviour. For data with methods, use a marked class as the type.",
      otherwise: (isClass || isFunction) && untyped === false ? OFFER_CLASSES : undefined,
    });
  }
  return undefined;
}

/** Refuses an object that is neither a known class, nor a container, nor plain data. */
export function refuseObject(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
  const shown = (): string => show(place, type);
  const builtin = builtinName(scanner, type);
  if (builtin) {
    const remedy =
      (builtin === "Object" ? askForAnnotation(place) : INSTEAD[builtin]) ??
      `${KEEP_OUT} If it can be rebuilt from data, adapt it with \`defineValueType\`.`;
    return refuse(place, "unsavableType", {
      cause: `is a ${shown()}, which cannot be saved`,
      remedy,
    });
  }
  if (!isPlainObject(scanner, type)) {
    const hasClass = type.isIntersection() && type.types.some(isClassInstance);
    const remedy = hasClass
      ? "Declare a marked class with all these members, and use it as the type."
      : "Use an object type that has each part as a property.";
    return refuse(place, "unsavableType", {
      cause: `is ${shown()}, whose parts cannot be saved as one`,
      remedy,
    });
  }
  const [method, another] = methodsOf(scanner.checker, type);
  // A lone function among data is reported at its own property.
  if (method && (another || method.flags & ts.SymbolFlags.Method)) {
    const cause = `is ${shown()}, which has methods, such as \`${method.name}\``;
    const remedy =
      "Mark the classes that implement it, or use a marked class as the type, so that loading knows what to build.";
    return refuse(place, "unsavableType", { cause, remedy });
  }
  return undefined;
}
