import { ts } from "@ts-morph/common";
import { unwrap } from "./nodes.js";
import { declarationOf, hasModifier, initializerOf, isConst, symbolOf } from "./symbols.js";

/** Thrown at the innermost expression whose value only running the game could tell. */
export class NotConstant extends Error {
  constructor(readonly node: ts.Node) {
    super("not a constant");
  }
}

/** A property of a constant object. */
export interface Entry {
  name: string;
  node: ts.NamedDeclaration;
  /** An expression; a type, in a declaration file; or the method itself. */
  value: ts.Node;
}

/** Follows names to the syntax that gives them their value. It never runs any code. */
export class Literals {
  private steps = 0;

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly evaluate: (node: ts.Node) => unknown,
  ) {}

  /** The literal, operation or enum member behind a node; or the node, if it leads nowhere. */
  follow(written: ts.Node): ts.Node {
    const node = unwrap(written);
    // Constants that are defined by each other have to end in an error.
    if (++this.steps > 1000) throw new NotConstant(node);
    if (ts.isLiteralTypeNode(node)) return node.literal;
    if (ts.isTypeOperatorNode(node)) return this.follow(node.type);
    if (ts.isCallExpression(node) && this.keepsKeys(node.expression)) {
      return node.arguments[0] ? this.follow(node.arguments[0]) : node;
    }
    const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
    if (isAccess) {
      const key = ts.isElementAccessExpression(node)
        ? String(this.evaluate(node.argumentExpression))
        : node.name.text;
      const member = this.memberOf(this.follow(node.expression), key);
      if (member) return this.follow(member);
    }
    const declaration = declarationOf(this.checker, node);
    if (!declaration) return node;
    if (ts.isEnumMember(declaration) || ts.isEnumDeclaration(declaration)) return declaration;
    // A property reached here belongs to an object that is no constant.
    const isLoose = ts.isObjectLiteralElement(declaration) && !isJson(declaration);
    const held = isLoose ? undefined : this.heldBy(declaration);
    return held ? this.follow(held) : node;
  }

  /** An object's properties in order, with spreads expanded. A later one overrides. */
  entriesOf(written: ts.Node): Entry[] {
    const node = this.follow(written);
    if (ts.isTypeLiteralNode(node)) {
      return node.members.map((each) =>
        this.entry(each, (each as ts.PropertySignature).type ?? each),
      );
    }
    if (!ts.isObjectLiteralExpression(node)) throw new NotConstant(written);
    return node.properties.flatMap((property) => {
      if (ts.isSpreadAssignment(property)) return this.entriesOf(property.expression);
      return this.entry(property, initializerOf(property) ?? property);
    });
  }

  /** An array's items, with spreads expanded. */
  itemsOf(node: ts.Node): ts.Node[] | undefined {
    if (!ts.isArrayLiteralExpression(node) && !ts.isTupleTypeNode(node)) return undefined;
    return [...node.elements].flatMap((item) => {
      const items = ts.isSpreadElement(item) ? this.itemsOf(this.follow(item.expression)) : [item];
      if (!items) throw new NotConstant(item);
      return items;
    });
  }

  /** Whether a function gives an object with the keys of its argument. */
  private keepsKeys(callee: ts.Expression): boolean {
    const isFreeze = callee.getText() === "Object.freeze";
    return isFreeze || symbolOf(this.checker, callee)?.name === "defineMigrations";
  }

  private entry(node: ts.NamedDeclaration, value: ts.Node): Entry {
    const name = node.name as ts.PropertyName | undefined;
    if (!name) throw new NotConstant(node);
    const key = ts.isComputedPropertyName(name) ? this.evaluate(name.expression) : name.text;
    return { name: String(key), node, value };
  }

  private memberOf(owner: ts.Node, key: string): ts.Node | undefined {
    if (ts.isEnumDeclaration(owner)) {
      return owner.members.find((member) => (member.name as ts.Identifier).text === key);
    }
    if (ts.isObjectLiteralExpression(owner) || ts.isTypeLiteralNode(owner)) {
      return this.entriesOf(owner).findLast((entry) => entry.name === key)?.value;
    }
    const items = this.itemsOf(owner);
    if (items && key === "length") return ts.factory.createNumericLiteral(items.length);
    return items?.[Number(key)];
  }

  private heldBy(declaration: ts.Declaration): ts.Node | undefined {
    const initializer = initializerOf(declaration);
    if (initializer) return initializer;
    if (ts.isBindingElement(declaration) && !declaration.dotDotDotToken) {
      const { parent: pattern, propertyName = declaration.name } = declaration;
      const whole = this.heldBy(pattern.parent);
      const key = ts.isArrayBindingPattern(pattern)
        ? String(pattern.elements.indexOf(declaration))
        : (propertyName as ts.Identifier).text;
      return whole && this.memberOf(this.follow(whole), key);
    }
    // A declaration file keeps a constant's value as its type.
    const isReadonly = hasModifier(declaration, ts.ModifierFlags.Readonly);
    const isFixed = isConst(declaration) || (ts.isPropertyDeclaration(declaration) && isReadonly);
    const type = isFixed ? declaration.type : undefined;
    return declaration.getSourceFile().isDeclarationFile ? type : undefined;
  }
}

function isJson(node: ts.Node): boolean {
  return node.getSourceFile().fileName.endsWith(".json");
}
