// Tells how to build an object of a value type with `new`.
import path from "node:path";
import { ts } from "@ts-morph/common";
import type { ValueTypeModel } from "../../generator/internal.js";
import { unwrap } from "../../generator/scan/internal.js";
import { literal, type Code, type NewCode } from "./code.js";
import { pathOf, type Sources } from "./sources.js";

type Arguments = (stored: Code) => Pick<NewCode, "forms" | "defaults">;

function partsOf(stored: Code): Map<string, Code> {
  if (stored.kind === "list") return new Map(stored.items.map((item, at) => [String(at), item]));
  const entries = stored.kind === "object" ? stored.entries : [];
  return new Map(entries.map(({ key, value }) => [key, value]));
}

const numbers =
  (...defaults: number[]): Arguments =>
  (stored) => ({ forms: [[...partsOf(stored).values()]], defaults: defaults.map(literal) });

function builtIn(name: string, ...values: number[]): Code {
  const stored: Code = { kind: "list", items: values.map(literal) };
  return { kind: "new", type: { from: "reflectory", path: [name] }, ...BUILT_IN[name]!(stored) };
}

/** The saved channels are sRGB, as a hex colour's are. Three arguments are linear. */
function threeColor(stored: Code): ReturnType<Arguments> {
  const channels = [...partsOf(stored).values()].map((part) => (part as { value: number }).value);
  const linear = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  const bytes = channels.map((channel) => Math.round(channel * 255));
  // A channel may have been rounded to a few digits.
  const isByte = (byte: number, at: number): boolean =>
    byte >= 0 && byte <= 255 && Math.abs(byte / 255 - channels[at]!) < 1e-4;
  if (!bytes.every(isByte)) return { forms: [linear.map(literal)] };
  const value = bytes.reduce((all, byte) => all * 256 + byte);
  const text = `#${value.toString(16).padStart(6, "0")}`;
  return {
    forms: [[{ kind: "literal", value, isHex: true }], [literal(text)], linear.map(literal)],
  };
}

/** By id, without the prefix. */
const BUILT_IN: Record<string, Arguments> = {
  Vec2: numbers(0, 0),
  Vec3: numbers(0, 0, 0),
  Vec4: numbers(0, 0, 0, 0),
  Quat: numbers(0, 0, 0, 1),
  Color: numbers(1, 1, 1, 1),
  Curve: (keys) => ({ forms: [[keys]], defaults: [{ kind: "list", items: [] }] }),
  Transform: (stored) => ({
    forms: [["position", "rotation", "scale"].map((key) => partsOf(stored).get(key)!)],
    defaults: [builtIn("Vec3", 0, 0, 0), builtIn("Quat", 0, 0, 0, 1), builtIn("Vec3", 1, 1, 1)],
  }),
  "three.Vector2": numbers(0, 0),
  "three.Vector3": numbers(0, 0, 0),
  "three.Vector4": numbers(0, 0, 0, 1),
  "three.Quaternion": numbers(0, 0, 0, 1),
  "three.Color": threeColor,
  "three.Euler"(stored) {
    const [radians, order] = ["radians", "order"].map((key) => partsOf(stored).get(key)!);
    const forms = [[...(radians as NewCode).forms[0]!, order!]];
    return { forms, defaults: [0, 0, 0, "XYZ"].map(literal) };
  },
};

/** The code for an object of a value type. One of the project's own is built as its `fromData` does it. */
export function construct(sources: Sources, type: ValueTypeModel, stored: Code): Code {
  const name = /^reflectory:(.*)/.exec(type.id)?.[1] ?? "";
  if (Object.hasOwn(BUILT_IN, name)) {
    const from = name.startsWith("three.") ? "three" : "reflectory";
    return { kind: "new", type: { from, path: [type.name] }, ...BUILT_IN[name]!(stored) };
  }
  const isOwn = sources.sound.model.valueTypes.includes(type);
  const what = `a \`${type.name}\` that no plain \`new\` builds`;
  return (
    (isOwn && asFromDataDoes(sources, type, stored)) || {
      kind: "unwritable",
      what,
      content: stored,
    }
  );
}

/** For a `fromData` such as `(d) => new V(...d)`, `(d) => new V(d.x, d.y)` or `([x, y]) => new V(x, y)`. */
function asFromDataDoes(sources: Sources, type: ValueTypeModel, stored: Code): Code | undefined {
  const file = path.resolve(sources.sound.project.root, type.export.file);
  const [definition] = sources.exported(file, [type.export.name]);
  const find = (node: ts.Node): ts.Node | undefined =>
    ts.isPropertyAssignment(node) && node.name.getText() === "fromData"
      ? unwrap(node.initializer)
      : ts.forEachChild(node, find);
  const fromData = definition?.node && find(definition.node);
  if (!fromData || !ts.isArrowFunction(fromData)) return undefined;
  const [body, parameter] = [unwrap(fromData.body), fromData.parameters[0]?.name];
  if (!parameter || !ts.isNewExpression(body)) return undefined;
  const [made] = sources.resolve(definition.from, pathOf(body.expression) ?? []);

  const parts = partsOf(stored);
  const isData = (node: ts.Node): boolean => unwrap(node).getText() === parameter.getText();
  const pick = (node: ts.Node): (Code | undefined)[] => {
    if (isData(node)) return [stored];
    if (ts.isSpreadElement(node) && isData(node.expression)) return [...parts.values()];
    if (ts.isPropertyAccessExpression(node) && isData(node.expression))
      return [parts.get(node.name.text)];
    if (ts.isElementAccessExpression(node) && isData(node.expression))
      return [parts.get(node.argumentExpression.getText())];
    const names = ts.isIdentifier(parameter) ? [] : parameter.elements.map((it) => it.getText());
    const at = names.indexOf(node.getText());
    return [parts.get(ts.isArrayBindingPattern(parameter) ? String(at) : names[at]!)];
  };
  const given = [...(body.arguments ?? [])].flatMap((each) => pick(unwrap(each)));
  const isWhole = given.includes(stored) || [...parts.values()].every((it) => given.includes(it));
  if (!made || !isWhole || !given.every((each) => each !== undefined)) return undefined;
  return { kind: "new", type: made, forms: [given] };
}
