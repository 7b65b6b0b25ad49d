// Checks each `reflectory` command that a page shows against the help of the real command.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { lineAt, read, REPOSITORY } from "./pages.js";

/** A command starts a line, a prompt, a script or a code span, or follows `npx` or `&&`. */
const COMMAND = /(?<=^ *|^\$ |npx |&& |run: |[`"])reflectory ([a-z-][^`"#&|>;\n]*)/gm;

export function checkCommands(file, report) {
  const text = read(file);
  for (const { 1: line, index } of text.matchAll(COMMAND)) {
    const fault = faultIn(line.replace(/[[\]]/g, "").trim().split(/[ =]+/));
    if (fault) report({ file, line: lineAt(text, index) }, fault);
  }
}

function faultIn(words) {
  const name = words.find((word, at) => !word.startsWith("-") && words[at - 1] !== "--config");
  const commands = helpOf().split("\nCommands:")[1];
  if (name && !commands.includes(`\n  ${name} `)) return `There is no command \`${name}\``;
  const options = helpOf(name).split(/\n(?= {2}-)/);
  for (const [at, flag] of words.entries()) {
    if (!flag.startsWith("-")) continue;
    const option = options.find((text) => text.trim().split("  ")[0].split(/,? /).includes(flag));
    if (!option) return `\`reflectory ${name ?? ""}\` has no flag ${flag}`;
    const choices = /\(choices:([^)]*)\)/.exec(option)?.[1];
    const value = words[at + 1] ?? "";
    if (choices && /^[a-z]+$/.test(value) && !choices.includes(`"${value}"`)) {
      return `${flag} cannot be "${value}"`;
    }
  }
  return undefined;
}

const helps = new Map();

function helpOf(name) {
  if (!helps.has(name)) {
    const args = [path.join(REPOSITORY, "dist/cli/main.js"), ...(name ? [name] : []), "--help"];
    helps.set(name, spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
  }
  return helps.get(name);
}
