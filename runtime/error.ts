export interface Problem {
  /** Where it is, such as `turret#1.ammo.damage`. Empty if it concerns the whole input. */
  path: string;
  message: string;
}

const LISTED = 20;

export function describeProblem({ path, message }: Problem): string {
  return path ? `${path}: ${message}` : message;
}

/** Every host has it, though the language does not. */
declare const console: { warn(message: string): void };

/** Where a warning goes if nothing listens for it. */
export function warnInConsole(problem: Problem): void {
  console.warn(`Reflectory: ${describeProblem(problem)}`);
}

/** The one error that bad data causes. `problems` has them all; the message lists the first few. */
export class ReflectError extends Error {
  override readonly name: string = "ReflectError";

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

export function refuse(path: string, message: string, cause?: unknown): never {
  throw new ReflectError([{ path, message }], cause === undefined ? undefined : { cause });
}

/** The message of something that a user's code threw. */
export function reason(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Leaves a fast path, which keeps no record of where it is. Its caller falls back on one that does. */
export function abortFastPath(): never {
  throw new TypeError("A value does not have its field's type");
}
