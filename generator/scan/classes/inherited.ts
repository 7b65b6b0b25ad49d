import { ts } from "@ts-morph/common";
import { isError } from "../../diagnostics/diagnostic.js";
import type { ButtonModel, ClassModel, InheritedModel } from "../../model/model.js";
import { definedOnly, unique } from "../collections.js";
import { packageOf, refuseUnshipped } from "../packages/lookup.js";
import { report, type Scanner } from "../scanner.js";
import { bindArguments, hintAt, type Bindings } from "../shapes/hints.js";
import { ObjectTable } from "../shapes/object-table.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { declaredName, requiredArguments } from "../syntax/symbols.js";
import { markedIn, requestTypeIn, retiredIn } from "./ancestry.js";
import { isBuiltByGame } from "./construction.js";
import { draftMembers, type ButtonDraft, type Drafts } from "./drafts.js";
import { readFields } from "./fields.js";
import { needsItemsField } from "./items.js";
import { layersOf } from "./layers.js";
import { baseClauseOf, lineageOf, type Layer } from "./lineage.js";
import { isMarked, membersOf } from "./members.js";
import { readPorts } from "./ports.js";

export type Inherited = Omit<InheritedModel, "name" | "export"> & Pick<ClassModel, "layers">;

/** Reads the fields, buttons and bases that a class or a mixin has, its own and inherited. */
export function readInherited(
  scanner: Scanner,
  declaration: ts.Declaration,
  instance: ts.Type,
  isAbstract: boolean,
): Inherited {
  const { layers, diagnostics } = lineageOf(scanner, declaration);
  const name = nameNodeOf(declaration);
  const site = siteOf(name);
  scanner.diagnostics.push(...diagnostics);
  const baseLayers = layers.filter(({ node }) => node !== declaration);
  const bases = markedIn(scanner, baseLayers);
  for (const { layer } of bases) if (!layer.shipped) refuseUnshipped(scanner, layer.node, name);

  const drafts = draftMembers(scanner, layers, site, needsItemsField(scanner, layers, instance));
  const isIncomplete =
    diagnostics.some(isError) ||
    layers.some(({ node }) => scanner.packages.isBroken(packageOf(scanner, node)));
  if (!isIncomplete) checkNoneMissed(scanner, name, instance, drafts);
  const objects = new ObjectTable();
  const bindings = bindingsOf(scanner, layers);
  const isBuilt = !isAbstract && !isBuiltByGame(scanner, declaration);
  const owner = { name, instance, isAbstract, isBuilt, isIncomplete, bindings, objects, layers };
  const { fields, openFields } = readFields(scanner, owner, drafts.fields);

  const retired = retiredIn(scanner, layers, site);
  const names = [...drafts.fields.values()].map(({ key, was, member, listed }) => {
    const node = listed ? nameNodeOf(listed) : member?.nodes[0].name;
    return { name: key, was, site: node ? siteOf(node) : site };
  });
  scanner.sites.scopes.push({ noun: "field", names, retired });
  const requestType = requestTypeIn(scanner, layers);
  const ports = readPorts(scanner, layers, names, retired, site);
  return {
    ...(requestType && { requestType }),
    ...(ports && { ports }),
    retired: unique(retired.map((entry) => entry.name)),
    bases: bases.map(({ id }) => id),
    fields,
    ...(scanner.project.package && openFields.length > 0 && { openFields }),
    ...definedOnly({ layers: isAbstract ? undefined : layersOf(scanner, declaration, drafts) }),
    buttons: [...drafts.buttons.values()].map((button) => readButton(scanner, button)),
    objects: objects.toModel(),
  };
}

function bindingsOf({ checker }: Scanner, layers: Layer[]): Bindings {
  let bindings: Bindings = new Map();
  for (const layer of layers.toReversed()) {
    const clause = layer.shipped ? undefined : baseClauseOf(layer.node);
    if (!clause?.typeArguments) continue;
    const base = checker.getTypeAtLocation(clause).getSymbol()?.valueDeclaration;
    const parameters = base && ts.isClassLike(base) ? base.typeParameters : undefined;
    const given = bindArguments(parameters, clause.typeArguments, hintAt(clause, bindings));
    bindings = new Map([...bindings, ...given]);
  }
  return bindings;
}

function readButton(scanner: Scanner, { model, member }: ButtonDraft): ButtonModel {
  const { checker } = scanner;
  const name = member?.nodes[0].name;
  const signatures = name ? checker.getTypeAtLocation(name).getCallSignatures() : [];
  if (signatures.length > 0 && signatures.every((each) => requiredArguments(checker, each) > 0)) {
    report(scanner, "buttonArguments", name, {
      message: `The button \`${model.key}\` needs arguments, and a click has none to give`,
      remedy: "Give its parameters defaults, or mark a method that calls it.",
    });
  }
  return model;
}

/** Reports marked members that the type has from a base which the syntax walk could not follow. */
function checkNoneMissed(scanner: Scanner, name: ts.Node, instance: ts.Type, drafts: Drafts): void {
  for (const property of instance.getProperties()) {
    if (drafts.fields.has(property.name) || drafts.buttons.has(property.name)) continue;
    const source = ts.findAncestor(property.valueDeclaration, ts.isClassLike);
    if (!source || source.getSourceFile().isDeclarationFile) continue;
    const members = membersOf(scanner, source);
    if (!members.some((member) => member.key === property.name && isMarked(member))) continue;
    report(scanner, "unknownBase", name, {
      message: `This class has the marked members of \`${declaredName(source)}\` by a route that cannot be followed`,
      remedy:
        "Extend the class directly, or through a mixin: a function that returns a class which extends its argument.",
      related: [{ site: siteOf(nameNodeOf(source)), label: "declared here" }],
    });
  }
}
