import MagicString from "magic-string";
import { lowerAccessors } from "./accessors.js";
import { removeCompiledMarkers } from "./compiled.js";
import { removeUnused } from "./unused.js";
import { outlineOf, type Outline } from "./outline.js";
import { collectNodes, type ModuleNodes } from "./nodes.js";
import { parseSource, rootOf, type Node, type Source } from "./syntax.js";
import type { Tracer } from "./tracer.js";

/** Gives the offsets of the decorators that the compiler takes for markers. It is slow. */
export type AskCompiler = () => Promise<number[]>;

/** The module being stripped: its syntax, the edits so far, and the tracer for its names. */
export interface Module extends Source, ModuleNodes {
  outline: Outline;
  edits: MagicString;
  tracer: Tracer;
}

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
  const edits = new MagicString(text);
  const module: Module = { ...source, ...collectNodes(source.program), outline, edits, tracer };
  const markers = await findMarkers(module, askCompiler);
  for (const { decorator, owner } of module.decorators) {
    if (markers.has(decorator)) removeDecorator(module, decorator, owner);
  }
  const accessors = [];
  for (const owner of module.classes) {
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
  lowerAccessors(module, accessors);
  const compiled = await removeCompiledMarkers(module);
  await removeUnused(module, [...markers, ...compiled]);
  return edits.hasChanged() ? edits : undefined;
}

async function findMarkers(module: Module, askCompiler: AskCompiler): Promise<Set<Node>> {
  const { decorators, uses, outline, tracer } = module;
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

function removeDecorator({ bare, edits }: Module, { start, end }: Node, owner: Node): void {
  // After `return` or `yield`, a line break before `class` would end the statement.
  const gap = owner.type === "ClassExpression" ? bare.slice(end).search(/\S/) : 0;
  edits.overwrite(start, end + gap, " ");
}
