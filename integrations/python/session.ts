import type { Parameter, Registry } from "../../runtime/index.js";
import { coreFaults, memo, Origins, problemAt, type Fault } from "../../runtime/internal.js";
import { Entity, entityOf } from "../../world/index.js";
import { callers, World } from "../../world/internal.js";
import { pythonFaults } from "./faults.js";
import type { HostContext } from "./host.js";
import type { Described, Interpreter } from "./interpreter.js";
import { HOOKS, methodName, pythonClassOf, type PythonClass, type ScriptRecord } from "./record.js";
import { readSources } from "./sources.js";

/** Sessions by world, by the `Source` of a world's objects, and by each object that was called. */
const sessions = new WeakMap<object, Session>();

/** A key made of all that decides how parameter values are converted. */
function signatureOf(parameters: readonly Parameter[]): string {
  const entries = parameters.map(({ key, valueType, types, options, bigint }) =>
    JSON.stringify([key, valueType, types, options?.toSorted(), bigint]),
  );
  return entries.sort().join();
}

function entityIn(given: readonly unknown[]): Entity | undefined {
  const [first] = given as [{ entity?: unknown } | undefined];
  return [first, first?.entity].find((each) => each instanceof Entity);
}

/** The Python side of one world. Its interpreter starts on demand, and closes with the world. */
export class Session implements HostContext {
  readonly registry: Registry;
  /** Settles once the interpreter has started or failed to, and what waited for it has run. */
  started: Promise<void> | undefined;
  #interpreter: Interpreter | undefined;
  readonly #scripts = new Map<string, Described[] | undefined>();
  readonly #usable = new Map<PythonClass, boolean>();
  /** The entity that each object was last called for. */
  readonly #entities = new WeakMap<object, Entity>();

  /** The session of a world whose registry has Python classes, or of an object in one. */
  static of(key: object): Session | undefined {
    return sessions.get(key);
  }

  /** The session that a call belongs to. A stage is shared by worlds, so arguments come first. */
  static forCall(object: object, given: readonly unknown[]): Session | undefined {
    const [first, second] = given as [{ world?: unknown } | undefined, unknown];
    const named = first instanceof Entity ? first.tree?.world : first?.world;
    const world = [second, named].find((each) => each instanceof World);
    const holder = entityOf(object)?.tree?.world;
    const keys = [world, holder, callers.get(object), object, Origins.get(object)?.source];
    return keys.map((key) => key && sessions.get(key)).find(Boolean);
  }

  /** Starts an interpreter at once if the world's scene, pipeline or timed events will need one. */
  static open(world: World): void {
    const { registry, state } = world.tree;
    const typeOf = (id: string): PythonClass | undefined => {
      const binding = registry.find(id);
      return binding && pythonClassOf(binding.class().prototype);
    };
    const known = [...registry.classes()].flatMap(({ id }) => typeOf(id) ?? []);
    if (known.length === 0) return;
    const session = new Session(world, Object.assign({}, ...known.map(({ scripts }) => scripts)));
    const ids = new Set(world.authored.objects.map(({ $type }) => $type));
    const others = [...(world.pipeline?.stages ?? []), ...state.timedEvents.map((e) => e.target)];
    const needed = [...[...ids].map(typeOf), ...others.map((each) => each && pythonClassOf(each))];
    for (const type of new Set(needed)) if (type) session.prepare(type);
  }

  private constructor(
    private readonly world: World,
    private readonly scripts: Record<string, ScriptRecord>,
  ) {
    this.registry = world.tree.registry;
    sessions.set(world, this).set(world.source, this);
    world.startup.onUnload(() => this.#close());
  }

  /** Has the class's script imported before the world goes on. */
  prepare(type: PythonClass): void {
    if (!this.world.tree.running || this.#usable.has(type)) return;
    this.started ??= this.#start();
    this.world.startup.whenReady(() => this.isUsable(type), false);
  }

  /** Calls a Python method. A deferred call returns `undefined`, and an impossible one `false`. */
  call(object: object, type: PythonClass, method: string, given: unknown[]): unknown {
    const { startup, tree } = this.world;
    this.prepare(type);
    const entity = entityIn(given);
    if (entity) this.#entities.set(object, entity);
    if (!startup.waiting) {
      if (!this.isUsable(type) || !this.#interpreter) return false;
      sessions.set(object, this);
      return this.#interpreter.call(object, type, method, given);
    }
    const when = HOOKS.get(method) ?? "once";
    const again = (): void => {
      // Through the guard, as the world would have called it.
      tree.guard.call(object, methodName(method), ...given);
    };
    if (when !== "frame") startup.whenReady(again, when === "once");
    return undefined;
  }

  /** Reads an instance's parameters into its object. If that throws, the last values are kept. */
  sync(object: object): void {
    try {
      this.#interpreter?.sync(object);
    } catch (error) {
      const fault = coreFaults.threw("get_parameters or set_parameters", error);
      this.world.tree.guard.complain(object, "parameters", fault, undefined, error);
    }
  }

  isUsable(type: PythonClass): boolean {
    if (!this.#interpreter) return false;
    return memo(this.#usable, type, () => this.#verify(type, this.#interpreter!));
  }

  onInstance(object: object): void {
    sessions.set(object, this);
  }

  hasLeft(object: object): boolean {
    const entity = entityOf(object) ?? this.#entities.get(object);
    if (!entity) return false;
    const isHeld = ["actor", "playerExtension"].includes(this.registry.of(object)?.kind ?? "");
    return !entity.alive || (isHeld && !entityOf(object));
  }

  async #start(): Promise<void> {
    const { game, startup, tree, name } = this.world;
    const release = startup.hold();
    try {
      const [{ Interpreter }, sources] = await Promise.all([
        import("./interpreter.js"),
        readSources(game.content, this.scripts),
      ]);
      if (tree.running) this.#interpreter = await Interpreter.start(sources, this);
    } catch (error) {
      if (tree.running) game.report(problemAt(name, pythonFaults.pythonNotStarted(error)), error);
    } finally {
      if (tree.running) release();
      else this.#close();
    }
  }

  #close(): void {
    this.#interpreter?.close();
    this.#interpreter = undefined;
  }

  /** Imports a class's script, and checks the class against its record. */
  #verify(type: PythonClass, interpreter: Interpreter): boolean {
    const { script, name, methods } = type;
    const report = (fault: Fault, cause?: unknown): void =>
      this.world.game.report(problemAt(this.scripts[script]!.location, fault), cause);
    if (!this.#scripts.has(script)) {
      this.#scripts.set(script, undefined);
      try {
        this.#scripts.set(script, interpreter.describe(script));
      } catch (error) {
        report(pythonFaults.brokenScript(error), error);
      }
    }
    const described = this.#scripts.get(script);
    if (!described) return false;
    const now = described.find((each) => each.name === name);
    const fits = !!now && signatureOf(now.parameters) === signatureOf(type.parameters());

    if (!fits) report(pythonFaults.changedScriptClass(name, now !== undefined));
    else if (now.methods.toSorted().join() !== methods.toSorted().join()) {
      report(pythonFaults.changedScriptMethods(name));
    }
    return fits;
  }
}

/**
 * Resolves to the world once its Python scripts have started, and at once if it has none. If Python
 * fails to start, the game's `onProblem` is called, and the world plays without its scripts.
 * @example
 * ```ts
 * const world = await pythonReady(game.load("cave"));
 * world.step();
 * ```
 */
export async function pythonReady(world: World): Promise<World> {
  await Session.of(world)?.started;
  return world;
}
