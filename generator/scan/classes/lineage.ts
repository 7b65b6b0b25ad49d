import { ts } from "@ts-morph/common";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { ClassModel, UnmarkedBaseModel } from "../../model/model.js";
import { memo } from "../collections.js";
import { findShipped, packageOf } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { nameNodeOf, quote, siteOf } from "../syntax/site.js";
import { findImmediate, unwrap } from "../syntax/nodes.js";
import { declarationOf, declaredName, initializerOf } from "../syntax/symbols.js";
import { whyUnresolved } from "../syntax/unresolved.js";
import { ancestorsOf, instanceTypeOf } from "./instances.js";

/** One class of an inheritance chain, or a package's export, which stands for a whole chain. */
export type Layer =
  | { node: ts.ClassLikeDeclaration; shipped?: undefined }
  | { node: ts.Declaration; shipped: ClassModel | UnmarkedBaseModel };

export interface Lineage {
  /** The inheritance chain, base first. */
  layers: Layer[];
  /** Not yet reported, since they matter only if a marked class has this lineage. */
  diagnostics: Diagnostic[];
}

/** The lineage of a class, of a constant that holds one, or of what a mixin adds to its argument. */
export function lineageOf(scanner: Scanner, declaration: ts.Declaration): Lineage {
  return memo(scanner.lineages, declaration, () => {
    const walk = new BaseWalker(scanner);
    const byNode = new Map(walk.declaration(declaration).map((layer) => [layer.node, layer]));
    return { layers: [...byNode.values()], diagnostics: walk.diagnostics };
  });
}

export function baseClauseOf(
  node: ts.ClassLikeDeclaration,
): ts.ExpressionWithTypeArguments | undefined {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
  return clause?.types[0];
}

/**
 * Walks up the bases by syntax and not by types, since a mixin's return annotation hides its class.
 * A function stands for the classes it returns, and a call for its arguments' and then its
 * callee's.
 */
class BaseWalker {
  readonly diagnostics: Diagnostic[] = [];
  private readonly entered = new Set<ts.Node>();
  /** The parameters that were met where a base was expected. */
  private readonly extended = new Set<ts.Node>();

  constructor(private readonly scanner: Scanner) {}

  declaration(node: ts.Declaration): Layer[] {
    const { scanner } = this;
    if (this.entered.has(node)) return [];
    if (ts.isParameter(node)) this.extended.add(node);
    const isTopLevel = !ts.findAncestor(node.parent, ts.isFunctionLike);
    const found = isTopLevel
      ? findShipped(scanner, node, (model) => [...model.classes, ...(model.unmarkedBases ?? [])])
      : undefined;
    if (found) return [{ node, shipped: found.entry }];

    this.entered.add(node);
    const layers = ts.isClassLike(node)
      ? [...this.expression(baseClauseOf(node)), { node }]
      : (ts.isFunctionLike(node) ? resultsOf(this.scanner, node) : [initializerOf(node)]).flatMap(
          (part) => this.expression(part),
        );
    this.entered.delete(node);
    if (ts.isClassLike(node)) return layers;
    return layers.length > 0 || ts.isParameter(node) ? layers : this.byType(node);
  }

  private expression(written: ts.Node | undefined): Layer[] {
    const node = written && unwrap(written);
    if (!node) return [];
    if (ts.isClassExpression(node) || ts.isFunctionLike(node)) return this.declaration(node);
    if (ts.isCallExpression(node)) return this.call(node);
    if (ts.isSpreadElement(node)) return this.expression(node.expression);
    if (ts.isArrayLiteralExpression(node))
      return node.elements.flatMap((item) => this.expression(item));
    const declaration = declarationOf(this.scanner.checker, node);
    if (declaration) {
      this.checkPackageModel(node, declaration);
      return this.declaration(declaration);
    }
    const unresolved = whyUnresolved(this.scanner, node);
    if (!unresolved) return this.byType(node);
    const message = `The fields that ${quote(node)} passes on are unknown, since ${unresolved.cause}`;
    const site = siteOf(unresolved.node);
    const { remedy, missingPackage } = unresolved;
    this.diagnostics.push(diagnose("unknownBase", { message, remedy, missingPackage, site }));
    return [];
  }

  private call(node: ts.CallExpression): Layer[] {
    const { checker } = this.scanner;
    const added = this.expression(node.expression);
    const parameters = checker.getResolvedSignature(node)?.declaration?.parameters;
    const instance = instanceTypeOf(checker, checker.getTypeAtLocation(node));
    const ancestors = ancestorsOf(checker, instance);
    const passed = node.arguments.flatMap((argument, index) => {
      const layers = this.expression(argument);
      const last = layers.at(-1);
      const parameter = parameters?.[index];
      // In `Targets(Base, Enemy)`, not every class that is passed becomes a base.
      const isBase =
        !last ||
        !ts.isClassDeclaration(last.node) ||
        !ts.isSourceFile(last.node.parent) ||
        (parameter && this.extended.has(parameter)) ||
        ancestors.has(last.node);
      return isBase ? layers : [];
    });
    return [...passed, ...added];
  }

  /** For a value without syntax to follow, such as a constant in a declaration file. */
  private byType(node: ts.Node): Layer[] {
    const { checker } = this.scanner;
    const named =
      ts.isVariableDeclaration(node) || ts.isBindingElement(node) ? nameNodeOf(node) : node;
    const instance = instanceTypeOf(checker, checker.getTypeAtLocation(named));
    const parts = instance?.isIntersection() ? instance.types.toReversed() : [instance];
    return parts.flatMap((part) => {
      const declaration = part?.getSymbol()?.valueDeclaration;
      return declaration && ts.isClassLike(declaration) ? this.declaration(declaration) : [];
    });
  }

  /** Warns of a base from a package that uses Reflectory but has no model. A `.d.ts` has no markers. */
  private checkPackageModel(use: ts.Node, declaration: ts.Declaration): void {
    const { scanner } = this;
    if (!scanner.own.has(use.getSourceFile()) || !declaration.getSourceFile().isDeclarationFile)
      return;
    const manifest = packageOf(scanner, declaration);
    if (!manifest?.dependsOnReflectory || manifest.models !== undefined) return;
    if (manifest === scanner.packages.manifests.around(use.getSourceFile().fileName)) return;
    this.diagnostics.push(
      diagnose("unshippedBase", {
        message: `Any marked fields of \`${declaredName(declaration)}\` will not be saved: "${manifest.name}" uses Reflectory but ships no model`,
        remedy: `If it has such fields, generate in "${manifest.name}" with "package" set, and name the model in its package.json.`,
        site: siteOf(use),
      }),
    );
  }
}

/** What a function returns, from whichever of its overloads has the body. */
function resultsOf({ checker }: Scanner, node: ts.SignatureDeclaration): ts.Node[] {
  const overloads = (node.name && checker.getSymbolAtLocation(node.name)?.declarations) ?? [node];
  const body = overloads.map((other) => (other as ts.FunctionLikeDeclaration).body).find(Boolean);
  if (!body || !ts.isBlock(body)) return body ? [body] : [];
  return findImmediate(body, ts.isReturnStatement).flatMap((each) => each.expression ?? []);
}
