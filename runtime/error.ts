import { Fault, type FaultMaker } from "./problems/fault.js";
import { describePath, type Path, type Where } from "./problems/path.js";

/**
 * One thing that is wrong with some data, and where it is. Errors and warnings both have this form.
 */
export interface Problem {
  /** The place of the problem, such as `turret#1.ammo.damage`. It is empty for the whole input. */
  path: string;
  message: string;
  /**
   * The kind of problem, such as `wrongType`. It is not enumerable, so JSON and a spread leave it
   * out.
   */
  readonly code?: string;
  /** @internal What `message` was made from. */
  readonly fault?: Fault;
  /** @internal What `path` was made from. */
  readonly segments?: Path;
}

const LISTED = 20;

/** Puts a fault and its place into words. Only `path` and `message` are enumerable. */
export function problemAt(where: Where, fault: Fault): Problem {
  const segments = (Array.isArray(where) ? where : [where]) as Path;
  const hidden = (value: unknown): PropertyDescriptor => ({
    value,
    writable: true,
    configurable: true,
  });
  return Object.defineProperties(
    { path: describePath(segments), message: String(fault) },
    { code: hidden(fault.code), fault: hidden(fault), segments: hidden(segments) },
  );
}

/** A problem that a user's code made or copied has only its words. */
export function faultOf(problem: Problem): Fault {
  return problem.fault ?? new Fault("other", [], problem.message);
}

export function segmentsOf(problem: Problem): Path {
  return problem.segments ?? [problem.path];
}

export function hasFault(problem: Problem, ...faults: { code: string }[]): boolean {
  return faults.some(({ code }) => code === problem.code);
}

/** The details of a problem that was made by `maker` itself, and `undefined` for any other. */
export function detailsOf<Details extends unknown[]>(
  problem: Problem,
  maker: FaultMaker<Details>,
): Details | undefined {
  const { fault } = problem;
  return fault?.code === maker.code && !fault.cause ? (fault.details as Details) : undefined;
}

export function describeProblem({ path, message }: Problem): string {
  return path ? `${path}: ${message}` : message;
}

/** Every host has it, though the language does not. */
declare const console: { warn(message: string): void };

/** Where a warning goes if nothing listens for it. */
export function warnInConsole(problem: Problem): void {
  console.warn(`Reflectory: ${describeProblem(problem)}`);
}

/**
 * The error that bad data causes. `problems` lists every problem, and the message the first 20.
 * @example
 * ```ts
 * try {
 *   fromPlain(registry, { range: "far" }, { as: Turret });
 * } catch (error) {
 *   if (!(error instanceof ReflectError)) throw error;
 *   error.problems[0].code; // gives "wrongType"
 * }
 * ```
 */
export class ReflectError extends Error {
  override readonly name: string = "ReflectError";
  /** If your own code threw during a load: the objects built so far, for you to dispose of. */
  built: readonly object[] = [];

  constructor(
    readonly problems: readonly Problem[],
    options?: { cause?: unknown },
  ) {
    const lines = problems.slice(0, LISTED).map(describeProblem);
    if (problems.length > LISTED) lines.push(`and ${problems.length - LISTED} more`);
    if (problems.length > 1) lines.unshift(`${problems.length} problems:`);
    super(lines.join("\n  "), options);
  }
}

export function refuse(where: Where, fault: Fault, cause?: unknown): never {
  throw new ReflectError([problemAt(where, fault)], cause === undefined ? undefined : { cause });
}

/** The result of `work`. If that throws a `ReflectError`, the result of `recover`, or else `undefined`. */
export function attempt<Result, Fallback = undefined>(
  work: () => Result,
  recover?: (error: ReflectError) => Fallback,
): Result | Fallback {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    return recover?.(error) as Fallback;
  }
}

/** The problems of anything that was thrown. */
export function problemsOf(thrown: unknown): readonly Problem[] {
  if (thrown instanceof ReflectError) return thrown.problems;
  return [problemAt("", new Fault("other", [], reason(thrown)))];
}

/** The message of something that a user's code threw. */
export function reason(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Leaves a fast path, which keeps no record of where it is. Its caller falls back on one that does. */
export function abortFastPath(): never {
  throw new TypeError("A value does not have its field's type");
}
