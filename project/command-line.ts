import { fileURLToPath } from "node:url";
import type { Project } from "../generator/internal.js";

/** Node's arguments for running `reflectory <command>` on the project, in a process of its own. */
export function commandArguments({ configFile }: Project, command: string): string[] {
  const main = fileURLToPath(new URL("../cli/main.js", import.meta.url));
  return [main, command, ...(configFile ? ["--config", configFile] : [])];
}
