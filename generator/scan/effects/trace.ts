import { ts } from "@ts-morph/common";
import { headerOf } from "../classes/header.js";
import { baseClauseOf, lineageOf, type Layer } from "../classes/lineage.js";
import { isolate, type Scanner } from "../scanner.js";
import { isTypeOnly, unwrap } from "../syntax/nodes.js";
import { initializerOf, symbolOf } from "../syntax/symbols.js";
import { knownCall } from "./known-calls.js";
import {
  ANY_KEY,
  bindsThis,
  checkerAt,
  hasSource,
  instanceMembersOf,
  isAccess,
  isFixed,
  isInInitializer,
  isPlainClass,
  isSelf,
  keyOf,
  mayBeObject,
} from "./sources.js";

const Kind = ts.SyntaxKind;

/** What an expression may give, at worst. Primitives count as made. */
const [NOTHING, MADE, OUTSIDE] = [0, 1, 2];
type Origin = number;

/** Code that nests deeper counts as a side effect, so that the stack holds. */
const MAX_DEPTH = 400;
const CHOICES = [
  Kind.BarBarToken,
  Kind.AmpersandAmpersandToken,
  Kind.QuestionQuestionToken,
  Kind.CommaToken,
];
/** Syntax that runs code which cannot be followed. */
const OPAQUE = new Set([
  Kind.AwaitExpression,
  Kind.YieldExpression,
  Kind.TaggedTemplateExpression,
  Kind.ClassExpression,
  Kind.ClassDeclaration,
  Kind.GetAccessor,
  Kind.SetAccessor,
  Kind.JsxElement,
  Kind.JsxSelfClosingElement,
]);

/**
 * Follows the code that builds a class, to find whether it may change an object that it did not
 * make. It takes every branch, and a name stands for the members of that name in all the classes
 * that are built. Whatever it cannot follow is a side effect.
 */
export class Trace {
  hasSideEffects = false;
  /** The ids of the marked classes that initializers build, unless `followsMarked`. */
  readonly builds = new Set<string>();
  /** By a property's key or a variable's declaration. A function stands for its `this`, and its body for its result. */
  readonly #origins = new Map<string | ts.Node, Origin>();
  readonly #members = new Set<ts.ClassElement>();
  readonly #entered = new Set<ts.Node>();
  /** For code that the class only calls, which must add no diagnostic and no package to the model. */
  readonly #aside: Scanner;
  #isSettled = false;
  /** Whether a function or `this` was met. Without one, no line sees what another stores. */
  #isLinked = false;
  #depth = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly layers: Layer[],
    private readonly followsMarked: boolean,
  ) {
    this.#aside = isolate(scanner);
  }

  /** Builds an object from unknown arguments, and then sets its saved fields. */
  run(keys: string[], create: ts.Node | undefined): this {
    this.#repeat(() => {
      this.#construct(this.layers, undefined);
      if (create) this.#refuse(this.#invoke(create, OUTSIDE, undefined) === OUTSIDE);
    });
    this.#repeat(() => keys.forEach((key) => this.#write(key, OUTSIDE)));
    return this;
  }

  /** A later line may store what an earlier one reads, so code is read until nothing changes. */
  #repeat(step: () => void): void {
    do {
      this.#isSettled = true;
      this.#entered.clear();
      step();
    } while (this.#isLinked && !this.#isSettled && !this.hasSideEffects);
  }

  /** Whether this pass has yet to read a node. */
  #enter(node: ts.Node): boolean {
    return this.#entered.size < this.#entered.add(node).size;
  }

  #refuse(when = true): Origin {
    this.hasSideEffects ||= when;
    return MADE;
  }

  /** Notes what a place may hold, and returns the worst so far. */
  #store(place: string | ts.Node, origin = NOTHING): Origin {
    if (origin > (this.#origins.get(place) ?? -1)) {
      this.#origins.set(place, origin);
      this.#isSettled = false;
    }
    return this.#origins.get(place)!;
  }

  /** Without `args`, the arguments are unknown. They are so for a base's constructor too. */
  #construct(layers: Layer[], args: Origin[] | undefined): Origin {
    const [first] = layers;
    this.#refuse(!first || (!first.shipped && baseClauseOf(first.node) !== undefined));
    const members = layers.flatMap((layer) => (layer.shipped ? [] : instanceMembersOf(layer)));
    for (const member of members) {
      this.#members.add(member);
      if (!isTypeOnly(member))
        this.#store(keyOf(member), ts.isPropertyDeclaration(member) ? NOTHING : MADE);
    }
    for (const layer of layers) {
      this.#refuse(
        layer.shipped ? !!layer.shipped.sideEffects : !isPlainClass(this.#aside, layer.node),
      );
      // A package's constructor may call any method that the project overrides.
      const keys = layer.shipped ? instanceMembersOf(layer).map(keyOf) : [];
      for (const method of members.filter(ts.isMethodDeclaration)) {
        if (keys.includes(keyOf(method)) && keyOf(method) !== "afterLoad")
          this.#invoke(method, MADE, undefined);
      }
    }
    const constructors = members.filter(ts.isConstructorDeclaration).filter(({ body }) => body);
    for (const member of members) {
      if (!ts.isPropertyDeclaration(member) || !this.#enter(member)) continue;
      this.#store(member, MADE);
      if (member.initializer) this.#write(keyOf(member), this.#origin(member.initializer));
    }
    for (const each of constructors) {
      this.#refuse(
        this.#invoke(each, MADE, each === constructors.at(-1) ? args : undefined) !== NOTHING,
      );
    }
    return MADE;
  }

  #invoke(node: ts.Node, self: Origin, args: Origin[] | undefined): Origin {
    const code = unwrap((node as ts.PropertyDeclaration).initializer ?? node);
    const { body, parameters } = code as Partial<ts.FunctionLikeDeclaration>;
    if (!body || !parameters || !hasSource(this.scanner, code)) return this.#refuse();
    this.#isLinked = true;
    this.#store(code, self);
    const isFirst = this.#enter(code);
    for (const [index, parameter] of parameters.entries()) {
      const isKnown = args && !parameter.dotDotDotToken && keyOf(parameters[0]!) !== "this";
      this.#store(parameter, isKnown ? args[index] : OUTSIDE);
      const origin = isFirst ? this.#origin(parameter) : NOTHING;
      if (isFirst && ts.isParameterPropertyDeclaration(parameter, code))
        this.#write(keyOf(parameter), origin);
    }
    const result = isFirst ? this.#origin(body) : NOTHING;
    return this.#store(body, ts.isBlock(body) ? NOTHING : result);
  }

  #membersNamed(key: string): ts.ClassElement[] {
    return [...this.#members].filter((member) => key === ANY_KEY || keyOf(member) === key);
  }

  /** Sets a property of an object that was made here. */
  #write(key: string, origin: Origin): void {
    this.#store(key, origin);
    for (const member of this.#membersNamed(key)) {
      if (ts.isSetAccessor(member)) this.#invoke(member, MADE, [origin]);
      else if (ts.isPropertyDeclaration(member)) this.#store(keyOf(member), origin);
    }
  }

  #read(node: ts.AccessExpression): Origin {
    const [owner, key] = [this.#origin(node.expression), this.#keyAt(node)];
    const isOwn = isSelf(node.expression);
    if (owner !== MADE) return owner;
    if (isOwn && (key === ANY_KEY || !this.#origins.has(key))) return OUTSIDE;
    const getters = key === ANY_KEY ? [] : this.#membersNamed(key).filter(ts.isGetAccessor);
    const stored =
      getters.length > 0
        ? getters.map((getter) => this.#invoke(getter, MADE, []))
        : [this.#origins.get(key) ?? MADE];
    return Math.max(...stored, isOwn ? NOTHING : this.#store(ANY_KEY, MADE));
  }

  #keyAt(node: ts.AccessExpression): string {
    if (ts.isPropertyAccessExpression(node)) return node.name.text;
    this.#origin(node.argumentExpression);
    return ANY_KEY;
  }

  #assign(written: ts.Node, source?: ts.Node): Origin {
    const target = unwrap(written);
    if (!isAccess(target)) {
      const local = this.#localOf(target);
      return local ? this.#store(local, source ? this.#origin(source) : MADE) : this.#refuse();
    }
    this.#refuse(this.#origin(target.expression) === OUTSIDE);
    const key = this.#keyAt(target);
    const isItem = key === ANY_KEY && !isSelf(target.expression);
    const origin = !source ? MADE : isItem ? this.#item(source) : this.#origin(source);
    if (!isItem) this.#write(key, origin);
    return Math.max(origin, this.#read(target));
  }

  #localOf(node: ts.Node): ts.Node | undefined {
    const declarations = ts.isIdentifier(node)
      ? symbolOf(this.scanner.checker, node)?.declarations
      : [];
    return declarations?.find((each) => !ts.isFunctionLike(each) && this.#origins.has(each));
  }

  /** Puts a value into a container. A number from outside must not pass for an object there. */
  #item(node: ts.Node): Origin {
    const mayBeOutside = this.#origin(node) === OUTSIDE;
    const type = mayBeOutside && checkerAt(this.scanner, this.layers, node).getTypeAtLocation(node);
    const origin = type && mayBeObject(type) ? OUTSIDE : MADE;
    this.#store(
      ANY_KEY,
      isSelf(ts.isSpreadAssignment(node) ? node.expression : node) ? OUTSIDE : origin,
    );
    return origin;
  }

  #origin(node: ts.Node | undefined): Origin {
    if (!node || this.hasSideEffects || isTypeOnly(node)) return NOTHING;
    const origin = ++this.#depth > MAX_DEPTH ? this.#refuse() : this.#evaluate(unwrap(node));
    this.#depth--;
    return origin;
  }

  #evaluate(node: ts.Node): Origin {
    if (OPAQUE.has(node.kind)) return this.#refuse();
    if (ts.isFunctionLike(node)) return MADE;
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return this.#call(node);
    if (isAccess(node)) return this.#read(node);
    if (ts.isMetaProperty(node)) return OUTSIDE;
    if (node.kind === Kind.NullKeyword || (node as ts.Identifier).escapedText === "undefined")
      return NOTHING;
    if (ts.isIdentifier(node)) return this.#origins.get(this.#localOf(node)!) ?? OUTSIDE;
    this.#isLinked ||= isSelf(node);
    if (isSelf(node)) return this.#origins.get(ts.findAncestor(node, bindsThis)!) ?? OUTSIDE;
    if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node))
      return this.#origin(node.expression);
    if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) {
      if (ts.isComputedPropertyName(node.name)) this.#origin(node.name);
      return this.#item(initializerOf(node)!);
    }
    if (ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node)) {
      node.forEachChild((part) => void this.#item(part));
      return MADE;
    }
    if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) {
      const loop = node.parent.parent;
      if (ts.isBindingElement(node) || ts.isCatchClause(node.parent)) this.#store(node, OUTSIDE);
      else if (ts.isForOfStatement(loop))
        this.#store(node, Math.max(this.#origin(loop.expression), this.#store(ANY_KEY, MADE)));
      if (!ts.isIdentifier(node.name)) this.#origin(node.name);
      return this.#store(node, this.#origin(node.initializer));
    }
    if (ts.isReturnStatement(node)) {
      const { body } = ts.findAncestor(node, ts.isFunctionLike) as ts.FunctionLikeDeclaration;
      return this.#store(body!, this.#origin(node.expression));
    }
    if (ts.isDeleteExpression(node)) return this.#assign(node.expression);
    const { operator, operand } = node as Partial<ts.PrefixUnaryExpression>;
    if (operator === Kind.PlusPlusToken || operator === Kind.MinusMinusToken)
      return this.#assign(operand!);
    if (ts.isForOfStatement(node) || ts.isForInStatement(node))
      this.#refuse(!ts.isVariableDeclarationList(node.initializer));
    const { operatorToken, left, right } = node as Partial<ts.BinaryExpression>;
    const sign = operatorToken?.kind ?? Kind.Unknown;
    if (sign >= Kind.FirstAssignment && sign <= Kind.LastAssignment)
      return this.#assign(left!, right);
    const parts: Origin[] = [];
    node.forEachChild((child) => void parts.push(this.#origin(child)));
    if (ts.isConditionalExpression(node)) return Math.max(...parts.slice(1));
    return CHOICES.includes(sign) ? Math.max(...parts) : MADE;
  }

  #call(node: ts.CallExpression | ts.NewExpression): Origin {
    const { scanner, layers } = this;
    const [callee, written] = [unwrap(node.expression), node.arguments ?? ([] as ts.Expression[])];
    const origins = written.map((argument) => this.#origin(argument));
    const args = written.some(ts.isSpreadElement) ? undefined : origins;
    // A function that is written as an argument is taken to be called.
    for (const each of written.map(unwrap).filter(ts.isFunctionLike)) {
      this.#store(ANY_KEY, this.#invoke(each, OUTSIDE, undefined));
    }
    if (callee.kind === Kind.SuperKeyword) return MADE;
    if (ts.isFunctionLike(callee)) return this.#invoke(callee, OUTSIDE, args);
    if (isSelf(callee) && ts.isNewExpression(node))
      return this.#refuse(ts.findAncestor(callee, ts.isClassLike) !== layers.at(-1)!.node);
    if (!ts.isIdentifier(callee) && !ts.isPropertyAccessExpression(callee)) return this.#refuse();
    const receiver = ts.isIdentifier(callee) ? OUTSIDE : this.#origin(callee.expression);
    if (receiver === NOTHING) return NOTHING;
    const checker = checkerAt(scanner, layers, node);
    const symbol = symbolOf(checker, callee);
    const target =
      symbol?.declarations?.find((each) => "body" in each && each.body) ?? symbol?.valueDeclaration;

    if (target && ts.isClassLike(target) && hasSource(scanner, target)) {
      const header =
        !this.followsMarked && isInInitializer(layers, node) && headerOf(scanner, target);
      if (header) this.builds.add(header.id);
      else scanner.reach.needsAll = true;
      return header ? OUTSIDE : this.#construct(lineageOf(this.#aside, target).layers, args);
    }
    const known = symbol && !hasSource(scanner, target) && knownCall(this.#aside, symbol);
    if (!known) {
      if (receiver === OUTSIDE)
        return target && isFixed(checker, callee, target)
          ? this.#invoke(target, OUTSIDE, args)
          : this.#refuse();
      const methods = this.#membersNamed(keyOf(callee as ts.PropertyAccessExpression)).filter(
        (each) => !ts.isMethodDeclaration(each) || each.body,
      );
      this.#refuse(methods.length === 0 || this.#origins.get(keyOf(methods[0]!)) === OUTSIDE);
      return Math.max(NOTHING, ...methods.map((method) => this.#invoke(method, MADE, args)));
    }
    const items = written.map((argument) => {
      const isCalled = checker
        .getContextualType(argument)
        ?.getNonNullableType()
        .getCallSignatures().length;
      this.#refuse(!!isCalled && !ts.isFunctionLike(unwrap(argument)));
      return this.#item(argument);
    });
    this.#refuse(items.slice(0, known.changesArguments ?? 0).includes(OUTSIDE));
    this.#refuse(!!known.changesReceiver && receiver === OUTSIDE);
    if (symbol.name === "assign") this.#write(ANY_KEY, OUTSIDE);
    if (known.result === "copy") this.#store(ANY_KEY, receiver);
    if (known.result) return known.result === "unknown" ? OUTSIDE : MADE;
    return Math.max(receiver, this.#store(ANY_KEY, MADE));
  }
}
