// Finds the enum or the constant object that a member of a field's type belongs to.
import path from "node:path";
import { ts } from "@ts-morph/common";
import {
  mapShape,
  memo,
  type ChoiceMember,
  type ChoiceShape,
  type ObjectModel,
  type Shape,
} from "../../generator/internal.js";
import { unwrap } from "../../generator/scan/internal.js";
import { pathOf, type Named, type Sources } from "./sources.js";

const DOTTED_NAME = /[\p{ID_Start}_$][\p{ID_Continue}$.]*/gu;

/** The names that an enum or an object literal declares. */
function namesIn({ node }: Named): string[] {
  let value =
    node && ts.isVariableDeclaration(node) && node.initializer && unwrap(node.initializer);
  if (value && ts.isCallExpression(value) && value.expression.getText() === "Object.freeze")
    value = value.arguments[0] && unwrap(value.arguments[0]);
  const properties = value && ts.isObjectLiteralExpression(value) ? value.properties : [];
  const members = node && ts.isEnumDeclaration(node) ? node.members : properties;
  return [...members].map(({ name }) => (name as ts.Identifier)?.text);
}

function choicesIn(shape: Shape, objects: Record<string, ObjectModel>): ChoiceShape[] {
  const choices: ChoiceShape[] = [];
  const names = new Set<string>();
  const visit = (part: Shape): Shape => {
    if (part.shape === "choice" && part.savedBy === "name") choices.push(part);
    return mapShape(part, visit, (name) => (names.add(name), name));
  };
  visit(shape);
  for (const name of names) for (const property of objects[name]!.properties) visit(property.shape);
  return choices;
}

/** The members that one field can hold. */
export class Members {
  readonly #choices: ChoiceShape[];
  readonly #holders = new Map<ChoiceShape, Named[]>();

  constructor(
    private readonly sources: Sources,
    private readonly field: { from: string; node: ts.Node },
    shape: Shape,
    objects: Record<string, ObjectModel>,
  ) {
    this.#choices = choicesIn(shape, objects);
  }

  /** What declares a member. Nothing does for a literal among an enum's members. */
  holderOf(choice: ChoiceShape, { name, value }: ChoiceMember): Named | undefined {
    const { declared } = choice;
    if (declared?.package !== undefined) {
      const isLiteral = name === String(value) && typeof value !== "string";
      return isLiteral ? undefined : { from: declared.package, path: declared.name.split(".") };
    }
    const shared = (holder: Named): number =>
      choice.members.filter((member) => namesIn(holder).includes(member.name)).length;
    const [best, next] = memo(this.#holders, choice, () => this.#mentionedFor(choice))
      .filter((holder) => namesIn(holder).includes(name))
      .toSorted((a, b) => shared(b) - shared(a));
    return next && shared(next) === shared(best!) ? undefined : best;
  }

  /** The member that an expression such as `Team.Red` names. Any other constant gives nothing. */
  namedBy(node: ts.Node): { choice: ChoiceShape; member: ChoiceMember }[] {
    const names = pathOf(node) ?? [];
    const meant = this.sources.resolve(this.field.from, names.slice(0, -1));
    return this.#choices.flatMap((choice) => {
      const member = names.length > 1 && choice.members.find(({ name }) => name === names.at(-1));
      if (!member) return [];
      const holder = this.holderOf(choice, member)?.node;
      const isNamedSo = (name: string | undefined): boolean =>
        name !== undefined && name === choice.declared?.name.split(".").at(-1);
      const isIt =
        holder && meant.some((each) => each.node)
          ? meant.some((each) => each.node === holder)
          : isNamedSo(names.at(-2)) || meant.some((each) => isNamedSo(each.path.at(-1)));
      return isIt ? [{ choice, member }] : [];
    });
  }

  /** The declaration of the choice, or else of the field, with all that the types there mention. */
  #mentionedFor({ declared }: ChoiceShape): Named[] {
    const { sources } = this;
    const found = new Map<ts.Node, Named>();
    const add = (from: string, names: string[]): void => {
      for (const [at] of names.entries()) {
        for (const each of sources.resolve(from, names.slice(0, at + 1)))
          if (each.node) found.set(each.node, each);
      }
    };
    // The text is searched, since JavaScript has its types and its options in comments.
    const addMentions = (from: string, node: ts.Node): void => {
      for (const [name] of node.getFullText().matchAll(DOTTED_NAME)) add(from, name.split("."));
    };
    const file = declared?.file && path.resolve(sources.sound.project.root, declared.file);
    if (file && sources.sound.imports.has(file)) add(file, declared.name.split("."));
    const holders = [...found.values()].filter((each) => namesIn(each).length > 0);
    if (holders.length > 0) return holders;
    if (found.size === 0) addMentions(this.field.from, this.field.node);
    for (const [node, { from }] of found) {
      if (ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node))
        addMentions(from, node);
    }
    return [...found.values()];
  }
}
