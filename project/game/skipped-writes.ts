import { ts } from "@ts-morph/common";
import { memo } from "../../generator/internal.js";
import type { ModuleGraph, Origin } from "./graph.js";
import type { Part } from "./source/edits.js";
import { BUILT_IN_WRITERS, effectsOf, functionsIn, type Effects } from "./source/effects.js";

/**
 * The variables that code which failed might have gone on to change. After `let scale = 1` and
 * `if (innerWidth > 800) scale = 2`, the 1 is not the game's value.
 */
export class SkippedWrites {
  /** By file and variable, the paths that might have been written and the failure that came first. */
  readonly #writes = new Map<string, { path: string[]; error: unknown }[]>();
  readonly #followed = new Set<Part["node"]>();
  #writers: Set<string> | undefined;

  constructor(private readonly graph: ModuleGraph) {}

  /** Notes the variables that `part` writes, and those that the code it mentions writes, to any depth. */
  add(part: Part, error: unknown): void {
    const pending = [part];
    for (const { module, node } of pending) {
      if (this.#followed.has(node)) continue;
      this.#followed.add(node);
      const effects = effectsOf(node);
      const owner = [...module.declared].find(([, each]) => each === node)?.[0];
      for (const written of this.#written(effects)) {
        // In a static method `this` is the class. Other objects are followed from their callers.
        const isOwn = written[0] === "this" && owner !== undefined && written.length > 1;
        const names = isOwn ? written.with(0, owner) : written;
        const { file, path } = this.graph.originOf(module, names);
        // `Bat.create()` goes by the code of `Bat`, and not by every method that has the same name.
        const declaration = this.graph.modules.get(file)?.declared.get(path[0]!);
        if (path.length === 1 && declaration && ts.isClassDeclaration(declaration)) continue;
        memo(this.#writes, `${path[0]} ${file}`, () => []).push({ path, error });
      }
      for (const mention of effects.mentions) {
        const { file, path } = this.graph.originOf(module, mention);
        const target = this.graph.modules.get(file);
        const declaration = target?.declared.get(path[0]!);
        if (declaration) pending.push({ module: target!, node: declaration });
      }
    }
  }

  /** Why a read cannot be trusted. A class that is only named is not read for its static fields. */
  find({ file, path }: Origin, isClass: boolean): { error: unknown } | undefined {
    return this.#writes
      .get(`${path[0]} ${file}`)
      ?.find(
        (write) =>
          write.path.every((name, at) => name === (path[at] ?? name)) &&
          !(isClass && path.length === 1 && write.path.length > 1),
      );
  }

  #written({ writes, passes }: Effects): string[][] {
    const writers = (this.#writers ??= this.#findWriters());
    const changed = passes.filter(({ to, place }) => writers.has(`${to} ${place}`));
    return [...writes, ...changed.map(({ path }) => path)];
  }

  /** The functions that change an argument or their object, known by name alone. */
  #findWriters(): Set<string> {
    const writers = (this.#writers = new Set(BUILT_IN_WRITERS));
    const functions = [...this.graph.modules.values()].flatMap(({ syntax }) => functionsIn(syntax));
    for (let known = 0; known < writers.size;) {
      known = writers.size;
      for (const { name, places, effects } of functions) {
        for (const [root] of this.#written(effects))
          writers.add(`${name} ${root === "this" ? root : places.indexOf(root!)}`);
      }
    }
    return writers;
  }
}
