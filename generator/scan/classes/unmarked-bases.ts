import { ts } from "@ts-morph/common";
import type { UnmarkedBaseModel } from "../../model/model.js";
import type { Scanner } from "../scanner.js";
import { nameNodeOf } from "../syntax/site.js";
import { declaredName, exportOf } from "../syntax/symbols.js";
import { isBuiltByGame } from "./construction.js";
import { headerOf } from "./header.js";
import { readInherited } from "./inherited.js";
import { declaredTypeOf, instanceTypeOf } from "./instances.js";
import { lineageOf, type Layer } from "./lineage.js";
import { isMarked, membersOf } from "./members.js";

/** A mixin may take its settings first and its base in a second call. */
const MAX_CALLS = 3;

/**
 * The exports of a package's file that have no marker but pass fields on. Their declaration files
 * will show neither the markers nor, for a mixin, the class.
 */
export function readUnmarkedBases(
  scanner: Scanner,
  file: ts.SourceFile,
): { node: ts.Declaration; model: UnmarkedBaseModel }[] {
  return file.statements.flatMap(declarationsIn).flatMap((node) => {
    if (ts.isClassDeclaration(node) && headerOf(scanner, node)) return [];
    const exported = exportOf(scanner, node);
    const made = exported && instanceMadeBy(scanner.checker, node);
    if (!made || !lineageOf(scanner, node).layers.some((layer) => passesOn(scanner, layer)))
      return [];
    const inherited = readInherited(scanner, node, made.instance, true);
    const model = { name: declaredName(node), export: exported, mixin: made.mixin, ...inherited };
    return [
      { node, model: { ...model, ...(isBuiltByGame(scanner, node) && { builtByGame: true }) } },
    ];
  });
}

function declarationsIn(statement: ts.Statement): ts.Declaration[] {
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.filter(({ name }) => ts.isIdentifier(name));
  }
  const isFunction = ts.isFunctionDeclaration(statement) && statement.body;
  return isFunction || ts.isClassDeclaration(statement)
    ? [statement as ts.Declaration & ts.Statement]
    : [];
}

function instanceMadeBy(
  checker: ts.TypeChecker,
  node: ts.Declaration,
): { instance: ts.Type; mixin: boolean } | undefined {
  if (ts.isClassDeclaration(node)) return { instance: declaredTypeOf(checker, node), mixin: false };
  let type: ts.Type | undefined = checker.getTypeAtLocation(nameNodeOf(node));
  for (let calls = 0; type && calls <= MAX_CALLS; calls++) {
    const instance = instanceTypeOf(checker, type);
    if (instance) return { instance, mixin: calls > 0 };
    type = type.getCallSignatures()[0]?.getReturnType();
  }
  return undefined;
}

function passesOn(scanner: Scanner, layer: Layer): boolean {
  if (layer.shipped) return true;
  const { node } = layer;
  return headerOf(scanner, node) !== undefined || membersOf(scanner, node).some(isMarked);
}
