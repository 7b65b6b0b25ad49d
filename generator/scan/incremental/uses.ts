import { ts } from "@ts-morph/common";

/** How much of a declaration the scan of another one can see. */
export const Depth = {
  /** Only whether calling it calls a marker. */
  called: 0,
  /** The declaration is a field's type. That shows a class's marker and bases, but not its members. */
  named: 1,
  /** The declaration is a class whose members are read: it is being scanned, or is a base. */
  read: 2,
  /** The checker may compute with the declaration, and so reach all it mentions, at any distance. */
  deep: 3,
} as const;
export type Depth = (typeof Depth)[keyof typeof Depth];

/** Notes that a name is used. It may be a local's or a property's: a needless use does no harm. */
export type Note = (name: string, depth: Depth) => void;

const CONTAINERS = /^(?:(?:Readonly)?(?:Array|Map|Set)|Record)$/;

/** The made-up name under which `import("specifier")` stands for its module. */
export function moduleName(specifier: string): string {
  return `import ${specifier}`;
}

export function importedBy(node: ts.Node): string | undefined {
  const isCall = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  const isType = ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument);
  const literal = isCall
    ? node.arguments[0]
    : isType && (node.argument as ts.LiteralTypeNode).literal;
  return literal && ts.isStringLiteralLike(literal) ? literal.text : undefined;
}

/** Visits all nodes with an explicit stack, since a long chain of operators nests very deeply. */
export function forEachNode(root: ts.Node, visit: (node: ts.Node) => void): void {
  const pending = [root];
  const push = (child: ts.Node): void => void pending.push(child);
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    ts.forEachChild(node, push);
  }
}

/**
 * Finds, from syntax alone, what a top-level declaration uses when it is seen to some depth. Any
 * form that is not known to be shallow counts as deep, so a gap here costs time and not correctness.
 */
export class Uses {
  constructor(
    private readonly note: Note,
    /** The declaration's own name, which `this` stands for. */
    private readonly self: string,
    private readonly isTopLevel: (name: string) => boolean,
  ) {}

  declaration(node: ts.Node, depth: Depth): void {
    if (depth === Depth.deep) return this.all(node);
    if (depth === Depth.called) {
      const isAlias = !ts.isClassDeclaration(node) && !ts.isFunctionDeclaration(node);
      return isAlias ? this.all(node, Depth.called) : undefined;
    }
    if (ts.isClassDeclaration(node)) return this.class(node, depth);
    if (ts.isTypeAliasDeclaration(node)) {
      this.each(node.typeParameters);
      this.type(node.type);
    } else if (ts.isInterfaceDeclaration(node)) {
      this.each(node.typeParameters);
      this.each(node.heritageClauses);
      node.members.forEach((member) => this.type(member));
    } else {
      this.all(node);
    }
  }

  all(root: ts.Node | undefined, depth: Depth = Depth.deep): void {
    if (!root) return;
    forEachNode(root, (node) => {
      if (ts.isIdentifier(node)) return this.note(node.text, depth);
      const { ThisKeyword, ThisType, SuperKeyword } = ts.SyntaxKind;
      if (node.kind === ThisKeyword || node.kind === ThisType || node.kind === SuperKeyword) {
        return this.note(this.self, depth);
      }
      const specifier = importedBy(node);
      if (specifier !== undefined) this.note(moduleName(specifier), depth);
    });
  }

  private each(nodes: readonly ts.Node[] | undefined): void {
    nodes?.forEach((node) => this.all(node));
  }

  private class(node: ts.ClassDeclaration, depth: Depth): void {
    this.each(node.modifiers);
    for (const { token, types } of node.heritageClauses ?? []) {
      if (token !== ts.SyntaxKind.ExtendsKeyword) continue;
      for (const { expression, typeArguments } of types) {
        if (ts.isIdentifier(expression)) this.note(expression.text, depth);
        else this.all(expression);
        if (depth === Depth.read) this.each(typeArguments);
      }
    }
    if (depth !== Depth.read) return;
    this.each(node.typeParameters);
    node.members.forEach((member) => this.member(member));
  }

  private member(node: ts.ClassElement | ts.ParameterDeclaration): void {
    const { modifiers, name } = node as Partial<ts.PropertyDeclaration>;
    this.each(modifiers);
    if (name && ts.isComputedPropertyName(name)) this.all(name);
    if (modifiers?.some(({ kind }) => kind === ts.SyntaxKind.StaticKeyword)) {
      this.all(node);
    } else if (ts.isPropertyDeclaration(node) || ts.isParameter(node)) {
      // A field with neither gets its type from the constructor's assignments.
      if (!node.type && !node.initializer && !ts.isParameter(node))
        this.note(this.self, Depth.deep);
      this.type(node.type);
      this.initializer(node.initializer);
    } else if (ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node)) {
      this.signature(node);
    } else if (ts.isAccessor(node)) {
      this.signature(node);
      if (ts.isGetAccessor(node) && !node.type) this.all(node.body);
    } else {
      this.all(node);
    }
  }

  /** Skips the body: a scan that asks for an inferred return type sets `needsAll`. */
  private signature(node: ts.SignatureDeclaration): void {
    this.each(node.typeParameters);
    node.parameters.forEach((parameter) => this.member(parameter));
    this.type(node.type);
  }

  private initializer(node: ts.Expression | undefined): void {
    if (node && ts.isArrowFunction(node)) return this.signature(node);
    if (!node || !ts.isNewExpression(node) || !ts.isIdentifier(node.expression)) {
      return this.all(node);
    }
    this.reference(node.expression.text, node.typeArguments);
    this.each(node.arguments);
  }

  private type(node: ts.Node | undefined): void {
    if (!node) return;
    if (ts.isTypeReferenceNode(node) && ts.isIdentifier(node.typeName)) {
      this.reference(node.typeName.text, node.typeArguments);
    } else if (ts.isPropertySignature(node) && !ts.isComputedPropertyName(node.name)) {
      this.type(node.type);
    } else if (isPlainComposite(node)) {
      ts.forEachChild(node, (part) => this.type(part));
    } else {
      this.all(node);
    }
  }

  private reference(name: string, typeArguments: readonly ts.Node[] | undefined): void {
    this.note(name, Depth.named);
    const isContainer = CONTAINERS.test(name) && !this.isTopLevel(name);
    typeArguments?.forEach((argument) => (isContainer ? this.type(argument) : this.all(argument)));
  }
}

/** Whether a type holds its parts as they are, without looking into them. */
function isPlainComposite(node: ts.Node): boolean {
  return (
    ts.isUnionTypeNode(node) ||
    ts.isArrayTypeNode(node) ||
    ts.isTupleTypeNode(node) ||
    ts.isTypeLiteralNode(node) ||
    ts.isParenthesizedTypeNode(node) ||
    (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword)
  );
}
