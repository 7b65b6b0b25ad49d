import { ts } from "@ts-morph/common";
import { reason } from "../../runtime/internal.js";
import { memo } from "../../generator/internal.js";
import { findImmediate } from "../../generator/scan/internal.js";
import type { ModuleGraph, Origin } from "./graph.js";
import type { Part } from "./source/edits.js";
import { PAGE_GLOBALS } from "./source/guard-reads.js";
import {
  tryGameCode,
  FailedImport,
  failureOf,
  isEnvironmentError,
  placeholder,
  throwUnavailable,
  Unavailable,
  watchUses,
  makeUnreadable,
} from "./unavailable.js";
import { SkippedWrites } from "./skipped-writes.js";

/** How long a top-level `await` may take while the game's timers keep the process alive. */
const AWAIT_TIMEOUT_MS = 20_000;

/** A top-level statement that is running. */
interface Running {
  /** The class or enum that the statement declares. */
  made?: unknown;
  end(): void;
  fail(error: unknown): object;
}

/** What the game's modules call once they are rewritten. An `id` is a place in `parts`. */
export class Guards {
  /** Why a class was defined without one of its decorators. */
  readonly undecorated = new Map<unknown, unknown>();
  readonly #skippedWrites: SkippedWrites;
  readonly #assets = new Set<unknown>();
  readonly #origins = new Map<string, Origin>();
  readonly #ran = new Set<ts.Node>();
  readonly #imitated = new Set<string>();
  #decoratorError: unknown;
  #hasFailed = false;

  constructor(
    private readonly graph: ModuleGraph,
    private readonly parts: readonly Part[],
  ) {
    this.#skippedWrites = new SkippedWrites(graph);
  }

  begin(id: number): Running {
    const stop = watchUses();
    let used: Unavailable | undefined;
    const running: Running = {
      end: () => {
        if ((used = stop())) throw used;
        this.#ran.add(this.parts[id]!.node);
        if (this.#decoratorError) this.undecorated.set(running.made, this.#decoratorError);
        this.#decoratorError = undefined;
        if (running.made) this.hideFailed(running.made);
      },
      fail: (thrown) => {
        const error = used ?? stop() ?? thrown;
        const { module, node } = this.parts[id]!;
        // A module that throws on purpose says that none of it is fit to be used.
        const isRefusal = findImmediate(node, ts.isThrowStatement).length > 0;
        if (ts.isThrowStatement(node)) this.graph.crashed.add(module.file);
        if (ts.isThrowStatement(node) || (isRefusal && !isEnvironmentError(error)))
          this.graph.failures.set(module.file, error);
        return this.#failed(id, error);
      },
    };
    return running;
  }

  value(id: number, work: () => unknown, owner?: object): unknown {
    if (owner) this.hideFailed(owner);
    const outcome = tryGameCode(work);
    return "value" in outcome ? outcome.value : this.#failed(id, outcome.error);
  }

  /** An unavailable base class is replaced by a class that throws, so that its subclass is defined. */
  base(id: number, work: () => unknown): unknown {
    const outcome = tryGameCode(work);
    if ("value" in outcome && outcome.value !== undefined) return outcome.value;
    const error = "error" in outcome ? outcome.error : new Unavailable("Its base is undefined");
    this.#failed(id, error);
    function Base(): never {
      throwUnavailable(error);
    }
    const statics = new Proxy(Function.prototype, {
      get: (known, key) =>
        typeof key === "symbol" || key in known ? Reflect.get(known, key) : throwUnavailable(error),
    });
    return Object.setPrototypeOf(Base, statics);
  }

  decorator(id: number, work: () => (...parts: unknown[]) => unknown): unknown {
    return (...parts: unknown[]): unknown => {
      const outcome = tryGameCode(() => work()(...parts));
      if ("value" in outcome) return outcome.value;
      this.#failed(id, (this.#decoratorError = outcome.error));
      return undefined;
    };
  }

  /** Makes each property that failed throw when it is read. */
  hideFailed<Owner>(owner: Owner): Owner {
    if (!this.#hasFailed || Object(owner) !== owner || failureOf(owner)) return owner;
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      const failure = this.#failureOf(value);
      if (failure) makeUnreadable(owner as object, key, failure.error);
    }
    return owner;
  }

  /** `value` is that of the top-level name with which `path` begins. */
  read(value: unknown, id: number, path: string): unknown {
    const isWhole = !this.#hasFailed && this.graph.failures.size + this.#imitated.size === 0;
    if (isWhole && value !== undefined) return value;
    const { module } = this.parts[id]!;
    const names = path.split(".");
    if (path && !module.declared.has(names[0]!) && !module.imported.has(names[0]!))
      this.#checkGlobal(names);
    const follow = (count: number): Origin =>
      memo(this.#origins, `${id} ${count} ${path}`, () =>
        this.graph.originOf(module, names.slice(0, count)),
      );
    const [root, origin] = [follow(1), follow(names.length)];
    this.required(origin.file);
    const isNamespace = root.path.length === 0 && this.graph.modules.has(root.file);
    const held = isNamespace && !failureOf(value) ? exportsOf(value, names[1]) : [value];
    const failure =
      held.map((each) => this.#failureOf(each)).find(Boolean) ??
      this.#skippedWrites.find(origin, typeof value === "function");
    if (failure) throwUnavailable(failure.error);
    if (held[0] === undefined && module.imported.has(names[0]!) && this.#isEarly(origin)) {
      const message = `\`${origin.path[0]}\` is read before its module has run, in an import cycle`;
      throwUnavailable(new Unavailable(message));
    }
    return value;
  }

  bundlerOnly(name: string): never {
    throwUnavailable(new Unavailable(`Only your bundler knows \`${name}\``));
  }

  /** A promise that waits for a page never settles. */
  awaited(value: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        // Node goes on after `beforeExit` only if it is given more to do.
        setImmediate(reject, new Unavailable("What it awaits never happens"));
      };
      const timer = setTimeout(giveUp, AWAIT_TIMEOUT_MS).unref();
      process.once("beforeExit", giveUp);
      void Promise.resolve(value)
        .then(resolve, reject)
        .finally(() => (clearTimeout(timer), process.off("beforeExit", giveUp)));
    });
  }

  /** The exports of a package, or none if it cannot run. */
  package(module: string, load: () => unknown): unknown {
    const absent = PAGE_GLOBALS.filter((name) => !(name in globalThis));
    try {
      return load();
    } catch (error) {
      return this.missing(module, `cannot be imported in Node: ${reason(error)}`);
    } finally {
      for (const name of absent) if (name in globalThis) this.#imitated.add(name);
    }
  }

  missing(module: string, why: string): object {
    if (!this.graph.failures.has(module))
      this.graph.failures.set(module, new FailedImport(module, why));
    return {};
  }

  /** Throws if a module has failed, as a `require` of it would in Node. */
  required(module: string): void {
    if (this.graph.failures.has(module)) throwUnavailable(this.graph.failures.get(module));
  }

  /** An asset's address, which code may hold and pass on as it would the real one. */
  asset(module: string): object {
    const address = placeholder(
      new FailedImport(module, "is an asset, whose value only your bundler knows"),
    );
    this.#assets.add(address);
    return address;
  }

  #failureOf(value: unknown): { error: unknown } | undefined {
    return this.#assets.has(value) ? undefined : failureOf(value);
  }

  /** Whether a name is declared by a statement that has yet to run. */
  #isEarly({ file, path }: Origin): boolean {
    const node = this.graph.modules.get(file)?.declared.get(path[0]!);
    const isGuarded = node && (ts.isVariableDeclaration(node) || ts.isClassDeclaration(node));
    return isGuarded ? !this.#ran.has(node) : false;
  }

  /** Refuses a global that a package imitates, or that a failed statement might have set. */
  #checkGlobal(names: string[]): void {
    const name = names[0] === "globalThis" ? names[1]! : names[0]!;
    if (this.#imitated.has(name) || (this.#hasFailed && !(name in globalThis)))
      throwUnavailable(new ReferenceError(`${name} is not defined`));
  }

  #failed(id: number, error: unknown): object {
    this.#hasFailed = true;
    this.#skippedWrites.add(this.parts[id]!, error);
    return placeholder(error);
  }
}

/** One export of a module, or without a name all of them. */
function exportsOf(namespace: unknown, name: string | undefined): unknown[] {
  const all = Object(namespace) as Record<string, unknown>;
  return name === undefined ? [namespace, ...Object.values(all)] : [all[name]];
}
