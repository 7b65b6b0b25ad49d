import { memo } from "../../generator/internal.js";
import { EVERYTHING } from "../../generator/scan/internal.js";
import type { Module } from "./source/module.js";

/** Where a name leads: to a file's top-level variable and its properties, or with no path to the file. */
export interface Origin {
  file: string;
  path: string[];
}

/** The modules of a bundle, and the imports between them. */
export class ModuleGraph {
  /** The game's own files. */
  readonly modules = new Map<string, Module>();
  /** By importing file and specifier: a file, or the specifier again where it names none. */
  readonly targets = new Map<string, Map<string, string>>();
  /** Why a module has no exports to give. */
  readonly failures = new Map<string, unknown>();
  /** The files that throw in any environment, so that the game cannot import them either. */
  readonly crashed = new Set<string>();

  /** Why none of a file can be used, if that is so. */
  failureOf(file: string): unknown {
    const crashed = [...this.crashed].find((each) => this.chain(file, each));
    return this.failures.get(crashed ?? file);
  }

  addImport(file: string, specifier: string, target: string): void {
    memo(this.targets, file, () => new Map()).set(specifier, target);
  }

  /** Follows a name of `module` through imports and re-exports. */
  originOf(module: Module, [name, ...rest]: string[], seen = new Set<string>()): Origin {
    const imported = module.imported.get(name!);
    if (!imported) return { file: module.file, path: [name!, ...rest] };
    const path = imported.name === EVERYTHING ? rest : [imported.name, ...rest];
    return this.#exportOf(this.#target(module, imported.specifier), path, seen);
  }

  /** The shortest chain of imports between two files, including both. */
  chain(from: string, to: string): string[] | undefined {
    const chains = new Map([[from, [from]]]);
    for (const [file, chain] of chains) {
      if (file === to) return chain;
      for (const next of this.targets.get(file)?.values() ?? [])
        if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
    return undefined;
  }

  #target({ file }: Module, specifier: string): string {
    return this.targets.get(file)?.get(specifier) ?? specifier;
  }

  #exportOf(file: string, path: string[], seen: Set<string>): Origin {
    const [name, ...rest] = path;
    const module = this.modules.get(file);
    const here = { file, path };
    if (!module || name === undefined || seen.has(`${name} ${file}`)) return here;
    seen.add(`${name} ${file}`);
    const local = module.exported.get(name) ?? (module.declared.has(name) ? name : undefined);
    if (local !== undefined) return this.originOf(module, [local, ...rest], seen);
    const starred = module.stars.map((each) =>
      this.#exportOf(this.#target(module, each), path, seen),
    );
    return (
      starred.find((each) => this.modules.get(each.file)?.declared.has(each.path[0]!)) ??
      starred.find((each) => this.failures.has(each.file)) ??
      here
    );
  }
}
