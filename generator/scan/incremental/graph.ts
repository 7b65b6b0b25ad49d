import { memo, reachableFrom } from "../collections.js";
import { EVERYTHING } from "../syntax/links.js";
import type { SourceState } from "./state.js";
import type { Use } from "./summary.js";
import { Depth } from "./uses.js";

/** Something that a scan can depend on: a declaration seen to some depth, or a file's own scan. */
export interface Vertex {
  file: string;
  /** Whether the members of the file's classes matter, and not only its outline. */
  seesMembers: boolean;
  edges: Vertex[];
}

interface Module {
  source: SourceState;
  vertices: Map<string, Vertex>;
  /** By exported name, the modules of its `export *` that lead to that name. */
  starred?: Map<string, Module[]>;
}

/** The dependency graph of the project's own files. Vertices are made when first reached. */
export class Graph {
  readonly #modules = new Map<string, Module>();
  /** Vertices get their edges from a queue, since a chain of imports can outgrow the stack. */
  readonly #unfinished: [Vertex, () => Vertex[]][] = [];

  constructor(sources: ReadonlyMap<string, SourceState>) {
    for (const [file, source] of sources) {
      this.#modules.set(file, { source, vertices: new Map() });
    }
  }

  scanOf(file: string): Vertex {
    const module = this.#modules.get(file)!;
    const { scanUses } = module.source.summary;
    if (!scanUses || module.source.needsAll) return this.allOf(file);
    return this.#vertex(module, "scan", true, () => this.#uses(module, scanUses));
  }

  /** The file, and all that it can reach. */
  allOf(file: string): Vertex {
    const module = this.#modules.get(file)!;
    return this.#vertex(module, "all", true, () =>
      module.source.imports.flatMap(({ target = "" }) =>
        this.#modules.has(target) ? this.allOf(target) : [],
      ),
    );
  }

  /** What a file adds to the global scope or to other modules. */
  ambientOf(file: string): Vertex {
    const module = this.#modules.get(file)!;
    const { isOpaque, ambientUses } = module.source.summary;
    if (isOpaque) return this.allOf(file);
    return this.#vertex(module, "ambient", false, () => this.#uses(module, ambientUses));
  }

  reach(starts: Vertex[]): Set<Vertex> {
    for (let next = this.#unfinished.pop(); next; next = this.#unfinished.pop()) {
      next[0].edges = next[1]();
    }
    return reachableFrom(starts, ({ edges }) => edges);
  }

  #vertex(module: Module, key: string, seesMembers: boolean, edges: () => Vertex[]): Vertex {
    let vertex = module.vertices.get(key);
    if (!vertex) {
      module.vertices.set(key, (vertex = { file: module.source.file, seesMembers, edges: [] }));
      this.#unfinished.push([vertex, edges]);
    }
    return vertex;
  }

  #uses(module: Module, uses: Use[]): Vertex[] {
    return uses.map((use) => {
      const known = module.vertices.get(use);
      if (known) return known;
      const { declarations, imports } = module.source.summary;
      const depth = Number(use[0]);
      const name = use.slice(1);
      const own = declarations.find((entry) => entry[0] === name)?.[1][depth];
      return this.#vertex(module, use, own !== undefined && depth >= Depth.read, () => {
        const edges = own ? this.#uses(module, own) : [];
        for (const entry of imports) {
          if (entry[0] !== name) continue;
          const [, specifier, exported] = entry;
          for (const target of this.#targets(module, specifier)) {
            edges.push(this.#export(target, exported, depth));
          }
        }
        return edges;
      });
    });
  }

  #export(module: Module, name: string, depth: number): Vertex {
    const { isOpaque, exports, stars } = module.source.summary;
    const isAll = name === EVERYTHING;
    if (isOpaque || (isAll && depth !== Depth.called)) return this.allOf(module.source.file);
    return this.#vertex(module, `export ${depth}${name}`, false, () => {
      const own = exports.filter((entry) => isAll || entry[0] === name);
      const uses = own.map((entry) => depth + entry[1]);
      const edges = this.#uses(module, uses);
      if (stars.length === 0) return edges;
      return edges.concat(this.#starred(module, name).map((to) => this.#export(to, name, depth)));
    });
  }

  #starred(module: Module, name: string): Module[] {
    if (!module.starred) {
      module.starred = new Map();
      for (const specifier of module.source.summary.stars) {
        for (const target of this.#targets(module, specifier)) {
          const { isOpaque, stars, exports } = target.source.summary;
          // A module that re-exports others' names may lead to any name.
          const names = isOpaque || stars.length > 0 ? [""] : exports.map(([exported]) => exported);
          for (const key of [...names, EVERYTHING])
            memo(module.starred, key, () => []).push(target);
        }
      }
    }
    return [...(module.starred.get(name) ?? []), ...(module.starred.get("") ?? [])];
  }

  #targets({ source }: Module, specifier: string): Module[] {
    return source.imports
      .filter((each) => each.specifier === specifier)
      .flatMap(({ target = "" }) => this.#modules.get(target) ?? []);
  }
}
