import { ts } from "@ts-morph/common";
import type { ButtonOptions, FieldOptions } from "../../../runtime/index.js";
import { memo } from "../collections.js";
import { report, type Scanner } from "../scanner.js";
import { commentMarkingsOf } from "../syntax/comment-markers.js";
import { fieldsAssignedBy, isInJavaScript } from "../syntax/javascript.js";
import { isClassRole, type Marking } from "../syntax/markers.js";
import { markingsOf, onlyMarking } from "../syntax/markings.js";
import { BUTTON_OPTIONS, FIELD_OPTIONS, readOptions, type Given } from "../syntax/options.js";
import { quote } from "../syntax/site.js";
import { hasModifier } from "../syntax/symbols.js";

export type MemberNode = ts.NamedDeclaration & { name: ts.Node };

/** An instance member as one class declares it. Unmarked ones count too: they may override. */
export interface Member {
  key: string;
  /** Its getter and setter, in that order; its overloads; or its one declaration. */
  nodes: [MemberNode, ...MemberNode[]];
  field?: Given<FieldOptions>;
  button?: Given<ButtonOptions>;
}

/** A class's members in source order. A misplaced marker is reported, and then left out. */
export function membersOf(scanner: Scanner, owner: ts.ClassLikeDeclaration): Member[] {
  return memo(scanner.members, owner, () => {
    const groups = new Map<string | ts.Node, MemberNode[]>();
    for (const node of declarationsIn(scanner, owner)) {
      const key = hasModifier(node, ts.ModifierFlags.Static) ? undefined : keyOf(node);
      const group = memo(groups, key ?? node, () => []);
      if (ts.isGetAccessor(node)) group.unshift(node);
      else group.push(node);
    }
    return [...groups].flatMap(([key, nodes]) => {
      const member = readMember(scanner, owner, nodes as Member["nodes"]);
      return typeof key === "string" ? [member] : [];
    });
  });
}

export function isMarked(member: Member): boolean {
  return member.field !== undefined || member.button !== undefined;
}

/** An assignment in a constructor counts only if it is marked: it overrides nothing. */
export function declarationsIn(scanner: Scanner, owner: ts.ClassLikeDeclaration): MemberNode[] {
  return owner.members.flatMap((member): MemberNode[] => {
    if (!ts.isConstructorDeclaration(member)) return member.name ? [member as MemberNode] : [];
    return [
      ...member.parameters.filter((node) => ts.isParameterPropertyDeclaration(node, member)),
      ...fieldsAssignedBy(member).filter((node) => commentMarkingsOf(scanner, node).length > 0),
    ];
  });
}

function keyOf({ name }: MemberNode): string | undefined {
  const isPlain = ts.isIdentifier(name) || ts.isStringLiteral(name) || ts.isNumericLiteral(name);
  return isPlain ? name.text : undefined;
}

function readMember(scanner: Scanner, owner: ts.Node, nodes: Member["nodes"]): Member {
  const key = keyOf(nodes[0]) ?? nodes[0].name.getText();
  const member: Member = { key, nodes };
  const markings = nodes.flatMap((node) => markingsOf(scanner, node));
  const marking = onlyMarking(scanner, markings, key);
  if (!marking || marking.role === "unknown") return member;
  if (marking.role === "cvar") {
    memo(scanner.cvarMembers, owner, () => []).push([member, marking]);
    return member;
  }
  const fits = fitsForm(scanner, member, marking) && fitsKey(scanner, member, marking);
  if (marking.role === "persistent") {
    const field = readOptions(scanner, marking.options, FIELD_OPTIONS);
    if (fits) member.field = field;
  } else if (marking.role === "button") {
    const button = readOptions(scanner, marking.options, BUTTON_OPTIONS);
    if (fits) member.button = button;
  }
  return member;
}

function fitsForm(scanner: Scanner, { key, nodes }: Member, { role, node }: Marking): boolean {
  const isMethod = ts.isMethodDeclaration(nodes[0]);
  if (role !== (isMethod ? "button" : "persistent")) {
    const marks = isClassRole(role) ? "classes" : isMethod ? "fields" : "methods";
    report(scanner, "misplacedMarker", node, {
      message: `${quote(node)} marks ${marks}, but \`${key}\` is ${isMethod ? "a method" : "a field"}`,
      remedy: isMethod
        ? "Use `@button` to show a method in the inspector."
        : `Use \`@persistent\` to save a field${role === "button" ? `, or make it a method: \`${key}() { ... }\`` : ""}.`,
    });
    return false;
  }
  if (!hasModifier(nodes[0], ts.ModifierFlags.Static)) return true;
  report(scanner, "staticMember", nodes[0].name, {
    message: `\`${key}\` is static, so it belongs to no object that could be saved or edited`,
    remedy:
      "Remove `static`, or the marker. Data that objects share goes in a `@definition` class that they refer to, and a player's setting takes `@cvar`.",
  });
  return false;
}

/** Whether generated code can name the member. */
export function fitsKey(
  scanner: Scanner,
  { key, nodes: [node] }: Member,
  marking: Marking,
): boolean {
  if (ts.isPrivateIdentifier(node.name)) {
    const bare = key.slice(1);
    const pair = `, or keep \`${key}\` unmarked behind a pair: \`@persistent get ${bare}()\` and \`set ${bare}(value)\``;
    const instead = isInJavaScript(node)
      ? `Name it \`${bare}\`, with a \`@private\` tag if you like`
      : `Make it \`private ${bare}\` or \`protected ${bare}\``;
    report(scanner, "privateName", node.name, {
      message: `\`${key}\` cannot be reached from outside its class, so generated code cannot use it`,
      remedy: `${instead}${marking.role === "persistent" ? pair : ""}.`,
    });
  } else if (keyOf(node) === undefined || key === "__proto__") {
    report(scanner, "invalidKey", node.name, {
      message: `\`${key}\` cannot be a saved name, since ${key === "__proto__" ? "JavaScript objects treat it specially" : "it is computed"}`,
      remedy: "Give the member a plain name. Any text in quotes will do.",
    });
  } else {
    return true;
  }
  return false;
}
