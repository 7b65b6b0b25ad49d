#!/usr/bin/env node
import { ExitCode } from "./exit-code.js";
import { reportIfIdle } from "./idle.js";

function guardStreams(): void {
  // A reader such as `head` may leave early, which is no fault of the command's.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.exitCode = ExitCode.error;
    void import("../generator/internal.js").then(({ errorCause }) => {
      process.stderr.write(`error: Cannot write to standard output: ${errorCause(error)}\n`);
    });
  });
  process.stderr.on("error", () => {});
}

/** A bare `generate` often has nothing to do, and then loading the parser is a good part of its time. */
async function run(args: string[]): Promise<ExitCode> {
  const isBare = args.length === 1 && args[0] === "generate";
  if (isBare && reportIfIdle()) return ExitCode.ok;
  guardStreams();
  // From Node 22 on, V8's compiled code is kept between runs. Most of it is the compiler's.
  (
    process.getBuiltinModule("node:module") as { enableCompileCache?(): void }
  ).enableCompileCache?.();
  if (isBare) return (await import("./generate.js")).run({});
  return (await import("./program.js")).runProgram(args);
}

// The process ends by itself: `process.exit` would cut off output that a pipe has yet to take.
try {
  const exitCode = await run(process.argv.slice(2));
  process.exitCode ??= exitCode;
} catch (error) {
  // Left to Node, this would exit with 1 and pass for stale output.
  console.error("error: Reflectory failed. Please report this, with the following.\n", error);
  process.exitCode = ExitCode.error;
}
