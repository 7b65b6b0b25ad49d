import { isMarkerModule, isUnrelatedPackage, readOutline } from "./modules.js";
import type { Binding, Outline } from "./outline.js";
import { unwrap, type Node } from "./syntax.js";

/**
 * What an expression gives. A `marker` may have had its options, a `definer` is `defineKind`, and
 * `unsure` means that only types can tell. A module stands for its namespace.
 */
export type Meaning = "marker" | "definer" | "foreign" | "unsure" | { module: string };

export type Resolve = (specifier: string, importer: string) => Promise<string | undefined>;

/** Stops constants that refer to each other in a cycle from being followed for ever. */
const MAX_DEPTH = 100;

/** Follows top-level names through constants, imports and re-exports, by syntax alone. */
export class Tracer {
  /** The other modules on which the answers so far depend. */
  readonly consulted = new Set<string>();

  constructor(private readonly resolve: Resolve) {}

  /** A tracer whose `consulted` files are not watched, for answers that may safely go stale. */
  untracked(): Tracer {
    return new Tracer(this.resolve);
  }

  /** What an expression evaluates to. Its names are looked up at the module's top level. */
  async meaningOf(written: Node, within: Outline, depth = 0): Promise<Meaning> {
    const node = unwrap(written);
    switch (node.type) {
      case "Identifier":
        return this.follow(within.locals.get(node.name), within, depth);
      case "CallExpression": {
        const callee = await this.meaningOf(node.callee, within, depth);
        if (callee === "marker" || callee === "definer") return "marker";
        // As a decorator, `@f()` is as foreign as `f`. Kept in a constant, it may be a kind that `f` made.
        return callee === "foreign" && depth === 0 ? "foreign" : "unsure";
      }
      case "MemberExpression": {
        const owner = await this.meaningOf(node.object, within, depth);
        if (typeof owner === "string" || node.computed) return "unsure";
        return (await this.exported(owner.module, node.property.name, depth)) ?? "unsure";
      }
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return "foreign";
      default:
        return "unsure";
    }
  }

  private async follow(
    binding: Binding | undefined,
    within: Outline,
    depth: number,
  ): Promise<Meaning> {
    if (depth > MAX_DEPTH) return "foreign";
    if (!binding) return "unsure";
    if (binding.type !== "import") return this.meaningOf(binding, within, depth + 1);
    const module = await this.resolve(binding.specifier, within.file);
    if (!module) return "unsure";
    if (binding.name === "*") return { module };
    return (await this.exported(module, binding.name, depth)) ?? unknownMeaning(module);
  }

  /** The meaning of a module's export, or `undefined` if no such export is found. */
  private async exported(
    file: string,
    name: string,
    depth: number,
    searched = new Set<string>(),
  ): Promise<Meaning | undefined> {
    if (searched.has(file)) return undefined;
    searched.add(file);
    this.consulted.add(file);
    const outline = readOutline(file);
    const binding = outline?.exports.get(name);
    if (outline && binding) {
      if (isMarkerModule(file)) return name === "defineKind" ? "definer" : "marker";
      const meaning = await this.follow(binding, outline, depth + 1);
      return meaning === "unsure" ? unknownMeaning(file) : meaning;
    }
    for (const specifier of name === "default" ? [] : (outline?.stars ?? [])) {
      const module = await this.resolve(specifier, file);
      const meaning = module && (await this.exported(module, name, depth + 1, searched));
      if (meaning) return meaning;
    }
    return undefined;
  }
}

/** An unrelated library's decorators, often built by calls, count as foreign to avoid the compiler. */
function unknownMeaning(file: string): Meaning {
  return isUnrelatedPackage(file) ? "foreign" : "unsure";
}
