import fs from "node:fs";
import { errorCause } from "../generator/internal.js";
import { readLimon, type LimonList, type LimonParameter } from "../integrations/limon/index.js";
import type { Value } from "../integrations/limon/internal.js";
import { describeProblem } from "../runtime/internal.js";
import { ReflectError, type Problem } from "../runtime/index.js";
import { ExitCode } from "./exit-code.js";

/** `JSON.stringify` refuses a bigint, although JSON can hold its digits. */
function printValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(printValue).join(", ")}]`;
  return typeof value === "bigint" ? String(value) : JSON.stringify(value);
}

function printParameter(parameter: LimonParameter): string {
  const keys = ["index", "requestType", "description", "valueType", "isSet", "value"] as const;
  return `{ ${keys.map((key) => `"${key}": ${printValue(parameter[key])}`).join(", ")} }`;
}

function printLines(items: string[], indent: string): string {
  if (items.length === 0) return "[]";
  return `[\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}]`;
}

function printList({ owner, site, parameters }: LimonList): string {
  return `{
    "owner": ${JSON.stringify(owner)},
    "site": "${site}",
    "parameters": ${printLines(parameters.map(printParameter), "    ")}
  }`;
}

export function run(_options: object, file: string): ExitCode {
  const say = (severity: string, problem: Problem): void => {
    process.stderr.write(`${severity}: ${file}: ${describeProblem(problem)}\n`);
  };
  let bytes: Uint8Array;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    process.stderr.write(`error: Cannot read ${file}: ${errorCause(error)}\n`);
    return ExitCode.error;
  }
  try {
    const { lists } = readLimon(bytes, { onWarning: (warning) => say("warning", warning) });
    process.stdout.write(`${printLines(lists.map(printList), "")}\n`);
    return ExitCode.ok;
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    for (const problem of error.problems) say("error", problem);
    return ExitCode.stale;
  }
}
