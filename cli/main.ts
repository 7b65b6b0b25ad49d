#!/usr/bin/env node
import { errorCause, errorCode } from "../generator/diagnostics/system-error.js";
import { ExitCode } from "./exit-code.js";
import { runProgram } from "./program.js";

// A reader such as `head` may leave early, which is no fault of the command's.
process.stdout.on("error", (error) => {
  if (errorCode(error) === "EPIPE") return;
  process.stderr.write(`error: Cannot write to standard output: ${errorCause(error)}\n`);
  process.exitCode = ExitCode.error;
});
process.stderr.on("error", () => {});

// The process ends by itself: `process.exit` would cut off output that a pipe has yet to take.
try {
  const exitCode = await runProgram(process.argv.slice(2));
  process.exitCode ??= exitCode;
} catch (error) {
  // Left to Node, this would exit with 1 and pass for stale output.
  console.error("error: Reflectory failed. Please report this, with the following.\n", error);
  process.exitCode = ExitCode.error;
}
