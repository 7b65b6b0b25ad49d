// An interface with methods as a field's type, which stands for the marked classes that fit it.
import { ts } from "@ts-morph/common";
import type { Shape } from "../../model/shape.js";
import { headerOf } from "../classes/header.js";
import { ancestorsOf, declaredTypeOf } from "../classes/instances.js";
import { unique } from "../collections.js";
import { isAssignable, isolate } from "../scanner.js";
import { isFromLibrary } from "../syntax/symbols.js";
import { joinClasses, readClass } from "./classes.js";
import { namedAt } from "./declared.js";
import { isPlainObject, methodsOf } from "./kinds.js";
import { REFUSED, type Place } from "./place.js";

/** The shape of the project's marked classes that implement a type. `undefined` if there are none. */
export function readInterface(type: ts.Type, place: Place): Shape | undefined {
  const { scanner } = place;
  const { checker } = scanner;
  const symbol = type.getSymbol();
  const isLiteral = symbol && symbol.flags & ts.SymbolFlags.ObjectLiteral;
  if (isLiteral || !isPlainObject(scanner, type)) return undefined;
  // An `Iterable`, say, may as well hold a list.
  const isInterface = symbol && symbol.flags & ts.SymbolFlags.Interface;
  if (isInterface && isFromLibrary(scanner, symbol)) return undefined;
  const methods = methodsOf(checker, type);
  if (methods.length === 0) return undefined;

  scanner.reach.needsProject = true;
  // The faults of other classes' markers belong to their own files.
  const quiet = isolate(scanner);
  const fitting = [...scanner.own]
    .flatMap(({ statements }) => statements.filter(ts.isClassDeclaration))
    .flatMap((node) => {
      const header = headerOf(quiet, node);
      if (!header) return [];
      const instance = declaredTypeOf(checker, node);
      // Where all methods are optional, a class that has none of them fits only by chance.
      const hasMethod = methods.some(({ name }) => instance.getProperty(name));
      const fits = hasMethod && isAssignable(scanner, instance, type);
      return fits ? { node, id: header.id, instance } : [];
    });
  const bases = fitting.filter(({ node, instance }) => {
    const ancestors = ancestorsOf(checker, instance);
    return !fitting.some((other) => other.node !== node && ancestors.has(other.node));
  });
  const members = bases.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map(({ instance }) => instance);
  if (members.length === 0) return undefined;
  const shapes = members.map((member) => readClass(member, place) ?? REFUSED);
  const classes = shapes.filter((shape) => "types" in shape);
  if (classes.length < shapes.length) return REFUSED;
  const joined = unique(classes.map(({ shape }) => shape)).map((name) =>
    joinClasses(classes.filter(({ shape }) => shape === name)),
  );
  if (joined.length === 1) return joined[0];
  return { shape: "oneOf", members: joined, declared: namedAt(type, place) ?? { ...place.within } };
}
