import MagicString from "magic-string";
import type * as ESTree from "oxc-parser";
import { lowerAccessors } from "./accessors.js";
import { removeCompiledMarkers } from "./compiled.js";
import { removeUnused, type MarkerConstant } from "./unused.js";
import { outlineOf, type Outline } from "./outline.js";
import { collectNodes, type ModuleNodes } from "./nodes.js";
import { parseSource, rootOf, type Node, type Source } from "./syntax.js";
import type { Tracer } from "./tracer.js";

/** Gives the offsets of the decorators that the compiler takes for markers. It is slow. */
export type AskCompiler = () => Promise<number[]>;

/** The edits that remove a module's markers, or `undefined` if it needs none. */
export async function stripMarkers(
  file: string,
  text: string,
  tracer: Tracer,
  askCompiler: AskCompiler,
): Promise<MagicString | undefined> {
  const source = parseSource(file, text);
  if (!source) return undefined;
  const outline = outlineOf(file, source.program);
  const nodes = collectNodes(source.program);
  const markers = await findMarkers(nodes, outline, tracer, askCompiler);
  const constants = await findConstants(source, outline, tracer.untracked());

  const edits = new MagicString(text);
  for (const { decorator, owner } of nodes.decorators) {
    if (markers.has(decorator)) removeDecorator(source, edits, decorator, owner);
  }
  const accessors = [];
  for (const owner of nodes.classes) {
    for (const member of owner.body.body) {
      const decorators = "decorators" in member ? member.decorators : [];
      // Without `;`, `a = b` and a next member `[c] = d` or `*e() {}` would become one expression.
      if (decorators[0] && markers.has(decorators[0])) edits.appendLeft(member.start, ";");
      // A foreign decorator must find its member as it was written.
      const isPlain = decorators.every((decorator) => markers.has(decorator));
      if (member.type === "AccessorProperty" && isPlain && !member.declare && !owner.declare) {
        accessors.push({ member, owner });
      }
    }
  }
  lowerAccessors(source, edits, accessors);
  const compiled = await removeCompiledMarkers(source, edits, nodes, outline, tracer);
  removeUnused(source, edits, nodes.uses, [...markers, ...compiled], constants);
  return edits.hasChanged() ? edits : undefined;
}

async function findMarkers(
  { decorators, uses }: ModuleNodes,
  outline: Outline,
  tracer: Tracer,
  askCompiler: AskCompiler,
): Promise<Set<Node>> {
  const markers = new Set<Node>();
  let typed: number[] | undefined;
  for (const { decorator } of decorators) {
    const { expression, start } = decorator;
    const isTopLevel = uses.has(rootOf(expression));
    const meaning = isTopLevel ? await tracer.meaningOf(expression, outline) : "unsure";
    const isMarker =
      meaning === "unsure" ? (typed ??= await askCompiler()).includes(start) : meaning === "marker";
    if (isMarker) markers.add(decorator);
  }
  return markers;
}

async function findConstants(
  { program }: Source,
  outline: Outline,
  tracer: Tracer,
): Promise<MarkerConstant[]> {
  const constants: MarkerConstant[] = [];
  for (const statement of program.body) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type !== "VariableDeclaration" || node.kind !== "const") continue;
    for (const declarator of node.declarations) {
      const { init } = declarator;
      if (!init || hasTooManyArguments(init)) continue;
      if ((await tracer.meaningOf(init, outline)) === "marker")
        constants.push({ statement, declarator });
    }
  }
  return constants;
}

/** Rules out calls with more than a name and options, since tracing a call may parse its library. */
function hasTooManyArguments(node: Node): boolean {
  if (node.type !== "CallExpression") return false;
  return node.arguments.length > (node.arguments[0]?.type === "Literal" ? 2 : 1);
}

function removeDecorator(
  { bare }: Source,
  edits: MagicString,
  { start, end }: ESTree.Decorator,
  owner: Node,
): void {
  // After `return` or `yield`, a line break before `class` would end the statement.
  const gap = owner.type === "ClassExpression" ? bare.slice(end).search(/\S/) : 0;
  edits.overwrite(start, end + gap, " ");
}
