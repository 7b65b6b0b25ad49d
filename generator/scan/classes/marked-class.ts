import { ts } from "@ts-morph/common";
import type { TypeSites } from "../../check/sites.js";
import { isStageKind, type ClassModel, type ExportModel } from "../../model/model.js";
import { definedOnly } from "../collections.js";
import { prefixed } from "../ids.js";
import { report, type Scanner } from "../scanner.js";
import { markedDocOf } from "../syntax/docs.js";
import { namesIn } from "../syntax/options.js";
import { nameNodeOf } from "../syntax/site.js";
import { declaredHere, exportOf } from "../syntax/symbols.js";
import { markedIn } from "./ancestry.js";
import { constructionOf } from "./construction.js";
import type { Header } from "./header.js";
import { readInherited } from "./inherited.js";
import { declaredTypeOf } from "./instances.js";
import { checkNotOpaque, itemsTypeOf } from "./items.js";
import { lineageOf } from "./lineage.js";
import { afterLoadOf, hasTypedSteps, migrationsOf, ownStatic } from "./statics.js";
import { stepConstantsOf } from "./step-constants.js";

/** A class with faults still gets a model, so that the rules can look at the rest of it. */
export function readMarkedClass(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  header: Header,
  kind: string,
): ClassModel {
  const { id, name, options } = header;
  const exported = importableAs(scanner, node, name);
  const construction = constructionOf(scanner, node);
  const instance = declaredTypeOf(scanner.checker, node);
  // A class inside a mixin has the function's type parameters, which its one error covers.
  const isAbstract = construction.construct === "abstract" || !ts.isSourceFile(node.parent);
  const inherited = readInherited(scanner, node, instance, isAbstract);
  const { requestType, ports, retired, bases, ...members } = inherited;
  checkBaseKind(scanner, node, header);
  checkNotOpaque(scanner, node, { name, ...members }, instance);
  const hasItems = members.fields.some(({ key }) => itemsTypeOf(scanner, instance, key));
  const { label, version = 1 } = options.values;
  const doc = markedDocOf(scanner, node);
  const steps = migrationsOf(scanner, node);
  const stepConstants = stepConstantsOf(scanner, node);
  const was = namesIn(options, "was").map((old) => ({
    ...old,
    name: prefixed(scanner.project, old.name),
  }));

  const model: ClassModel = {
    id,
    name,
    kind,
    export: exported ?? { file: "", name },
    ...construction,
    ...definedOnly({ label, doc, requestType, ports: isStageKind(kind) ? ports : undefined }),
    was: was.map((old) => old.name),
    version,
    migrations: ownStatic(node, "migrations") !== undefined,
    ...(hasTypedSteps(scanner, node) && { typedSteps: true }),
    ...(stepConstants.length > 0 && { stepConstants }),
    retired,
    bases,
    ...afterLoadOf(scanner, node, instance, bases),
    ...members,
    ...(hasItems && { hasItems }),
  };
  if (header.idSite) {
    const sites: TypeSites = { name: id, site: header.idSite, was };
    if (options.sites["version"]) sites.version = options.sites["version"];
    if (steps && (sites.version || !options.isPartial)) sites.steps = steps;
    scanner.sites.types.set(model, sites);
  }
  return model;
}

export function importableAs(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  name: string,
): ExportModel | undefined {
  if (!ts.isSourceFile(node.parent)) {
    const inFunction = ts.findAncestor(node, ts.isFunctionLike) !== undefined;
    const place = inFunction
      ? "inside a function"
      : ts.isClassExpression(node)
        ? "an expression"
        : "inside a namespace or block";
    return report(scanner, "nestedClass", nameNodeOf(node), {
      message: `The marked class \`${name}\` is ${place}, where generated code cannot import it`,
      remedy: `Declare it at the top level, with \`export class\`.${inFunction ? " If it is a mixin, remove its class marker: the classes that extend it get its fields." : ""}`,
    });
  }
  return (
    exportOf(scanner, node) ??
    report(scanner, "notExported", nameNodeOf(node), {
      message: `The marked class \`${name}\` is not exported, so generated code cannot import it`,
      remedy: `Write \`export class ${name}\`.`,
    })
  );
}

/** A struct and a class with a kind cannot extend each other: a field is a value or a reference. */
function checkBaseKind(scanner: Scanner, node: ts.ClassLikeDeclaration, header: Header): void {
  const layers = lineageOf(scanner, node).layers.filter((layer) => layer.node !== node);
  const base = markedIn(scanner, layers).at(-1);
  if (!base?.kind || (base.kind === "struct") === (header.kind === "struct")) return;
  const sort = (kind: string | undefined): string =>
    kind === "struct" ? "a struct" : `of the kind "${kind}"`;
  report(scanner, "mixedIdentity", header.marking.node, {
    message: `\`${header.name}\` is ${sort(header.kind)}, but its base \`${base.name}\` is ${sort(base.kind)}`,
    remedy:
      "Mark both with `@struct`, or both with kinds. To share fields alone, move them to an unmarked abstract base.",
    related: declaredHere(scanner, base.layer.node, "the base"),
  });
}
