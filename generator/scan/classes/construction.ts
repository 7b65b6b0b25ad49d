// How the objects of a class come to be: by `new`, by its `static create`, or only by the game.
import { ts } from "@ts-morph/common";
import type { ClassModel } from "../../model/model.js";
import { report, type Scanner } from "../scanner.js";
import { isAbstractClass, isInJavaScript } from "../syntax/javascript.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { declaredName, requiredArguments } from "../syntax/symbols.js";
import { isNamedAsContext, mayTakeContext, needsContext, takesObject } from "./context.js";
import { headerOf } from "./header.js";
import { ancestorsOf, isHidden, staticTypeOf } from "./instances.js";
import { lineageOf } from "./lineage.js";
import { ownStatic } from "./statics.js";

type Construction = Pick<
  ClassModel,
  "construct" | "createArguments" | "needsContext" | "builtByGame"
>;

/** `construct: false` passes on to subclasses, until one says otherwise or has its own `create`. */
export function isBuiltByGame(scanner: Scanner, node: ts.Declaration): boolean {
  return lineageOf(scanner, node).layers.reduce((inherited, layer) => {
    if (layer.shipped)
      return layer.shipped.builtByGame ?? ("id" in layer.shipped ? false : inherited);
    const construct = headerOf(scanner, layer.node)?.options.values.construct;
    if (construct !== undefined || !inherited) return construct === false;
    // The summaries do not foresee a look at the members of a field's class.
    scanner.reach.needsAll = true;
    return factoriesOf(scanner, layer.node).length === 0;
  }, false);
}

/** The signatures of a class's own public `create` that return the class. */
function factoriesOf({ checker }: Scanner, node: ts.ClassLikeDeclaration): ts.Signature[] {
  const create = ownStatic(node, "create");
  if (!create || isHidden(create)) return [];
  const calls = checker.getTypeAtLocation(nameNodeOf(create)).getCallSignatures();
  return calls.filter((call) => {
    const result = call.getReturnType();
    return result.flags & ts.TypeFlags.Any || ancestorsOf(checker, result).has(node);
  });
}

export function constructionOf(scanner: Scanner, node: ts.ClassLikeDeclaration): Construction {
  const { checker } = scanner;
  const byGame = isBuiltByGame(scanner, node) && { builtByGame: true as const };
  if (isAbstractClass(node)) return { construct: "abstract", ...byGame };
  if (byGame) return { construct: "new", ...byGame };

  const isFree = (signature: ts.Signature): boolean => requiredArguments(checker, signature) === 0;
  const constructors = staticTypeOf(checker, node).getConstructSignatures();
  const open = constructors.filter(({ declaration }) => !isHidden(declaration));
  const { construct, fields } = headerOf(scanner, node)!.options.values;
  const canNew = open.some(isFree);
  if (canNew && construct) return { construct: "new" };

  const factories = factoriesOf(scanner, node);
  const fitting = factories.filter((call) => argumentsFor(checker, call) > 0);
  const canCall = factories.some(isFree);
  // A class that can be built without arguments may have a `create` for some purpose of its own.
  const factory = canNew || canCall ? fitting.findLast(isNamedAsContext) : fitting.at(-1);
  if (factory) {
    const createArguments = argumentsFor(checker, factory) as 1 | 2;
    // Loads without a context have always used the constructor, but never for a class with `fields`.
    if (canNew && !fields) return { construct: "new", createArguments };
    const isNeeded = !canCall && needsContext(checker, factory);
    return { construct: "create", createArguments, ...(isNeeded && { needsContext: "create" }) };
  }
  if (canNew && fitting.length > 0 && !canCall) {
    report(scanner, "unusedFactory", nameNodeOf(ownStatic(node, "create")!), {
      message: `Loading builds \`${declaredName(node)}\` with \`new\`, and never calls this \`create\``,
      remedy:
        "If it takes a load's context, name its first parameter `context`. If it is not for loading, add `construct: true` to the class's marker.",
    });
  }
  if (!canNew && !canCall) refuseClass(scanner, node, open.length > 0, factories.length > 0);
  return { construct: !canNew && canCall ? "create" : "new" };
}

/** How many of `context` and `saved` a factory takes. It is 0 if it cannot be called with them. */
function argumentsFor(checker: ts.TypeChecker, call: ts.Signature): number {
  const needed = requiredArguments(checker, call);
  const count = call.parameters.length > 1 && takesObject(call, 1) ? 2 : 1;
  return mayTakeContext(call) && needed <= count ? count : 0;
}

function refuseClass(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  isOpen: boolean,
  hasFactory: boolean,
): void {
  const name = declaredName(node);
  const create = ownStatic(node, "create");
  const cause = isOpen ? "needs arguments" : "is not public";
  const misfit = hasFactory
    ? "needs other arguments than a context and the saved fields"
    : `does not return a \`${name}\``;
  const flaw = isHidden(create) ? "is not public" : misfit;
  const [constructor] = staticTypeOf(scanner.checker, node).getConstructSignatures();
  const blamed = create ? nameNodeOf(create) : constructor?.declaration?.getFirstToken();
  const isOwn = blamed && scanner.own.has(blamed.getSourceFile());
  report(scanner, "notConstructible", nameNodeOf(node), {
    message: `\`${name}\` cannot be built for loading: its constructor ${cause}${create ? `, and its \`create\` ${flaw}` : ""}`,
    remedy: [
      `Give this class itself a \`static create(context, saved)${isInJavaScript(node) ? "" : `: ${name}`}\`, which gets the load's \`context\` and the saved fields, or ${isOpen ? "give the parameters defaults" : "make the constructor public"}.`,
      "If only the game may build one, add `construct: false` to its marker, and load `into` the game's own.",
    ].join("\n"),
    related: isOwn ? [{ site: siteOf(blamed), label: create ? flaw : cause }] : [],
  });
}
