import { spawnSync } from "node:child_process";
import { displayPath, isWithin } from "../../generator/paths.js";
import type { Project } from "../../generator/project.js";
import type { Plan } from "./plan.js";

const DRIVER = "merge.reflectory.driver";

function git(folder: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** A pattern for what is under a folder. Git reads one in quotes as C would. */
function pattern(root: string, folder: string, files: string): string {
  const literal = displayPath(root, folder).replace(/[*?[\\]|^[!#]/g, "\\$&");
  const whole = literal === "." ? files : `${literal}/${files}`;
  return /[\s"]/.test(whole) ? JSON.stringify(whole) : whole;
}

export function setUpAttributes(plan: Plan, { root, out, content }: Project): void {
  if (isWithin(root, out)) {
    const line = `${pattern(root, out, "**")} linguist-generated text eol=lf`;
    plan.addLine(".gitattributes", line, "marked the generated files");
  }
  if (isWithin(root, content)) {
    const line = `${pattern(root, content, "**/*.json")} merge=reflectory`;
    plan.addLine(".gitattributes", line, "gave content the merge driver", /\smerge=reflectory\b/);
  }
}

/** A clone does not bring this setting along, so each person runs `init` once. */
export function setUpDriver(plan: Plan): void {
  const prefix = git(plan.root, "rev-parse", "--show-prefix");
  if (prefix === undefined) {
    plan.advice.push(
      "Once this is a git repository, run `reflectory init` again for the merge driver.",
    );
    return;
  }
  if (git(plan.root, "config", "--get", DRIVER) !== undefined) return;
  // Git runs it with a shell at the top of the repository, and takes `%` for its own.
  const quoted = `'${prefix.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
  const command = `npx --no-install ${prefix ? `--prefix ${quoted} ` : ""}reflectory merge %O %A %B %P`;
  if (git(plan.root, "config", "--local", DRIVER, command) !== undefined) {
    plan.changes.push(`git's settings: added ${DRIVER}, for this clone alone`);
  } else plan.advice.push(`Git's settings cannot be written. Set ${DRIVER} to: ${command}`);
}
