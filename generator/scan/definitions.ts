import path from "node:path";
import { ts } from "@ts-morph/common";
import { idFault } from "../check/ids.js";
import type { ExportModel } from "../model/model.js";
import { displayPath } from "../paths.js";
import { headerOf } from "./classes/header.js";
import { acceptId, prefixed } from "./ids.js";
import { findShipped } from "./packages/lookup.js";
import { report, type Scanner } from "./scanner.js";
import type { FileNodes } from "./file-nodes.js";
import { constantOf, entriesOf } from "./syntax/constants.js";
import type { Entry } from "./syntax/literals.js";
import { roleIn } from "./syntax/markers.js";
import {
  CLASS_OPTIONS,
  readOptions,
  SWITCH,
  TEXT,
  type Given,
  type OptionTable,
} from "./syntax/options.js";
import { quote, siteOf } from "./syntax/site.js";
import { unwrap } from "./syntax/nodes.js";
import { declaredName, exportOf, isConst } from "./syntax/symbols.js";
import { whyUnresolved } from "./syntax/unresolved.js";

/** The options of `defineValueType` and `defineHandWrittenType` that affect the model. */
export interface DefinitionOptions {
  widget?: string;
  requestType?: string;
  valueType?: string;
  subclasses?: boolean;
  /** Whether the value type has `fill`. */
  fills?: boolean;
  kind?: string;
  was?: string | readonly string[];
}

/** A call of `defineValueType` or `defineHandWrittenType`. What was refused is absent. */
export interface Definition {
  form: "value" | "handWritten";
  call: ts.CallExpression;
  /** The declaration of the class. */
  target: ts.Declaration;
  id: { text: string; node: ts.Node } | undefined;
  export: ExportModel | undefined;
  entries: Entry[];
  options: Given<DefinitionOptions>;
}

const OPTIONS: Record<Definition["form"], OptionTable<object>> = {
  value: { widget: TEXT, requestType: TEXT, valueType: TEXT, subclasses: SWITCH },
  handWritten: { kind: TEXT, requestType: CLASS_OPTIONS.requestType, was: CLASS_OPTIONS.was },
};

const NOUNS = { value: "value type", handWritten: "hand-written type" };

/** Adds a file's definitions to `scanner.definitions`, and checks the ids of its kinds. */
export function collectDefinitions(scanner: Scanner, { calls }: FileNodes): void {
  for (const { definer, call } of calls) {
    if (definer === "defineKind") checkKind(scanner, call);
    else define(scanner, call, definer === "defineValueType" ? "value" : "handWritten");
  }
}

function checkKind(scanner: Scanner, call: ts.CallExpression): void {
  const node = call.arguments[0] ?? call;
  const role = roleIn(scanner.checker, scanner.checker.getTypeAtLocation(call), "Marker");
  const id = role?.slice("kind:".length);
  if (!role || id === undefined) return refuseId(scanner, node, "kind", 'defineKind("quest")');
  acceptId(scanner, id, siteOf(node), id === "struct" ? "`@struct` has it" : idFault(id));
  if (scanner.project.commentMarkers) scanner.kinds.set(id, { role });
}

function define(scanner: Scanner, call: ts.CallExpression, form: Definition["form"]): void {
  const [, options] = call.arguments;
  const read = options && entriesOf(scanner, options);
  const entries = Array.isArray(read) ? read : [];
  const exported = placeOf(scanner, call, form);
  // A call inside a function has a variable class and id as well, which the same remedy fixes.
  const isNested = ts.findAncestor(call, ts.isFunctionLike) !== undefined;
  const before = scanner.diagnostics.length;
  const id = idOf(scanner, entries, options ?? call, form);
  const symbol = classGivenTo(scanner, call);
  if (isNested) scanner.diagnostics.length = before;
  const target = symbol?.valueDeclaration ?? symbol?.declarations?.[0];
  if (!symbol || !target) return;

  // A hand-written type's other options are read when the game runs.
  const rest = entries.map(({ name }) => name).filter((name) => !/^(fields|construct)$/.test(name));
  const others = form === "value" ? ["id", "toData", "fromData", "fill"] : rest;
  const argument = entries.length > 0 ? options : undefined;
  const given = readOptions(scanner, argument, OPTIONS[form], others);
  if (form === "value" && rest.includes("fill")) Object.assign(given.values, { fills: true });
  const rival = scanner.definitions.get(symbol)?.call.expression;
  const marker =
    ts.isClassLike(target) && scanner.own.has(target.getSourceFile())
      ? headerOf(scanner, target)?.marking.node
      : undefined;
  if (rival || marker || findShipped(scanner, target, (model) => model.classes)) {
    const first = rival ?? marker;
    report(scanner, "duplicateDefinition", call.expression, {
      message: `\`${declaredName(target)}\` ${rival ? "is already registered" : "has a marker"}, so it cannot be this ${NOUNS[form]} too`,
      remedy: "Keep one of the two. A class is saved in one way throughout a project.",
      related: first && [
        { site: siteOf(first), label: rival ? "first registered here" : "marked here" },
      ],
    });
    return;
  }
  const definition = { form, call, target, id, export: exported, entries, options: given };
  scanner.definitions.set(symbol, definition);
}

function placeOf(
  scanner: Scanner,
  call: ts.CallExpression,
  form: Definition["form"],
): ExportModel | undefined {
  const { handWritten, python, root } = scanner.project;
  const file = call.getSourceFile();
  if (form === "handWritten" && ![handWritten, python].includes(path.resolve(file.fileName))) {
    return report(scanner, "strayHandWritten", call.expression, {
      message: "This hand-written type is outside the module that the configuration names",
      remedy: handWritten
        ? `Move it to ${displayPath(root, handWritten)}.`
        : `Add "handWritten": "${displayPath(root, file.fileName)}" to reflectory.config.json.`,
    });
  }
  const holder = ts.findAncestor(call.parent, (node) => unwrap(node) !== call);
  const isTopLevel =
    holder &&
    isConst(holder) &&
    ts.isIdentifier(holder.name) &&
    holder.parent.parent.parent === file;
  return (
    (isTopLevel ? exportOf(scanner, holder) : undefined) ??
    report(scanner, "misplacedDefinition", call.expression, {
      message: `This ${NOUNS[form]} is not an exported top-level constant, so generated code cannot import it`,
      remedy: `Write \`export const name = ${call.expression.getText()}(...)\` at the top level of the module.`,
    })
  );
}

function idOf(
  scanner: Scanner,
  entries: Entry[],
  options: ts.Node,
  form: Definition["form"],
): Definition["id"] {
  const node = entries.findLast((entry) => entry.name === "id")?.value;
  const id = node && constantOf(scanner, node);
  if (!node || typeof id !== "string") {
    return refuseId(scanner, node ?? options, NOUNS[form], '{ id: "Vector3", ... }');
  }
  // A hand-written id gains no prefix, so it may bring one.
  const bare = form === "handWritten" ? id.slice(id.indexOf(":") + 1) : id;
  if (!acceptId(scanner, id, siteOf(node), idFault(bare))) return undefined;
  return { text: form === "value" ? prefixed(scanner.project, id) : id, node };
}

function refuseId(scanner: Scanner, node: ts.Node, noun: string, example: string): undefined {
  return report(scanner, "variableId", node, {
    message: `The id of this ${noun} is not a string literal`,
    remedy: `Write it out, as in \`${example}\`. The generator never runs the game's code.`,
  });
}

/** The symbol of the instances of the call's first argument. */
function classGivenTo(scanner: Scanner, call: ts.CallExpression): ts.Symbol | undefined {
  const { checker } = scanner;
  const [argument] = call.arguments;
  const prototype = argument && checker.getTypeAtLocation(argument).getProperty("prototype");
  const symbol = prototype && checker.getTypeOfSymbol(prototype).getSymbol();
  if (symbol && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) return symbol;
  const unresolved = argument && whyUnresolved(scanner, unwrap(argument));
  return report(scanner, "invalidTarget", argument ?? call, {
    message: `${quote(argument ?? call)} is not a known class${unresolved ? `: ${unresolved.cause}` : ""}`,
    remedy:
      unresolved?.remedy ??
      "Pass the class itself. If it is a library's, install the library's types.",
    missingPackage: unresolved?.missingPackage,
  });
}

export function checkHandWrittenModule(scanner: Scanner): void {
  const remedies = {
    python: "Run `reflectory python`, which writes it. Its name must end in .ts.",
    handWritten: "Create that module, correct the path, with its extension, or remove the setting.",
  };
  for (const key of ["python", "handWritten"] as const) {
    const { [key]: file, root } = scanner.project;
    if (!file || scanner.program.getSourceFile(file)) continue;
    const message = `The configuration's "${key}" names ${displayPath(root, file)}, which is not a source file`;
    report(scanner, "missingHandWritten", undefined, { message, remedy: remedies[key] });
  }
}
