// Asks git about the project, and sets up .gitattributes and the merge driver.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { displayPath, isWithin, realPath, type Project } from "../../generator/internal.js";
import type { Plan } from "./plan.js";
import { installedFolder } from "./toolchain.js";

const DRIVER = "merge.reflectory.driver";
const LINE_MERGE = "git merge-file -L ours -L base -L theirs %A %O %B || exit 1";
/** The setting of version 0.1.0, which left no markers where Reflectory was not installed. */
const FIRST_DRIVER = /^npx --no-install (?:--prefix '.*' )?reflectory merge %O %A %B %P$/;

/** Git's output, or `undefined` if git fails or is not installed. */
function git(cwd: string, args: string[], input = ""): string | undefined {
  const options = { cwd, input, encoding: "utf8", maxBuffer: Infinity } as const;
  const { status, stdout } = spawnSync("git", args, options);
  return status === 0 ? stdout.trim() : undefined;
}

export function findRepository(folder: string): string | undefined {
  const top = git(folder, ["rev-parse", "--show-toplevel"]);
  return top && realPath(path.resolve(top));
}

/** The files that git ignores, or will ignore once the project is a repository of its own. */
export function findIgnored(root: string, files: string[]): Set<string> {
  const ask = (options: string[], paths: string[]): string[] =>
    git(root, [...options, "check-ignore", "-z", "--stdin"], paths.join("\0"))
      ?.split("\0")
      .filter(Boolean) ?? [];
  if (findRepository(root) && ask([], [path.join(root, "package.json")]).length === 0)
    return new Set(ask([], files));
  const empty = fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-"));
  try {
    git(empty, ["init", "--bare"]);
    return new Set(ask(["--git-dir", empty, "--work-tree", root], files));
  } finally {
    fs.rmSync(empty, { recursive: true });
  }
}

/** A pattern for what is under a folder. Git reads one in quotes as C would. */
function pattern(root: string, folder: string, files: string): string {
  const literal = displayPath(root, folder).replace(/[*?[\\]|^[!#]/g, "\\$&");
  const whole = literal === "." ? files : `${literal}/${files}`;
  return /[\s"]/.test(whole) ? JSON.stringify(whole) : whole;
}

export function setUpAttributes(plan: Plan, { root, out, content }: Project): void {
  if (isWithin(root, out)) {
    // A checkout has to give the line ends that the project's Prettier asks for.
    const mark = `${pattern(root, out, "**")} linguist-generated text eol=`;
    const [wanted, other] = plan.lineEnd === "\n" ? ["lf", "crlf"] : ["crlf", "lf"];
    const lines = plan.read(".gitattributes")?.split("\n") ?? [];
    if (lines.includes(mark + other)) {
      const text = lines.with(lines.indexOf(mark + other), mark + wanted).join("\n");
      plan.write(".gitattributes", text, `gave the generated files eol=${wanted}`);
    }
    plan.addLine(".gitattributes", mark + wanted, "marked the generated files");
  }
  if (isWithin(root, content)) {
    const line = `${pattern(root, content, "**/*.json")} merge=reflectory`;
    plan.addLine(".gitattributes", line, "gave content the merge driver", /\smerge=reflectory\b/);
  }
}

/** The driver's command. Git runs it with a shell at the top of the repository, and takes `%` for its own. */
function driverFor(root: string, top: string): string {
  const main = displayPath(top, path.join(installedFolder(root), "dist/cli/main.js"));
  const command = `node './${main.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`;
  // Node exits with 1 for a missing file, as the driver does for a conflict. With 2, it wrote nothing.
  const merge = `${command} merge %O %A %B %P; s=$?; test $s -gt 1 || exit $s`;
  const notice = `echo %P: Reflectory did not run, so this is merged by lines. >&2`;
  return `if ${command} --version >/dev/null 2>&1; then ${merge}; fi; ${notice}; ${LINE_MERGE}`;
}

/** A clone does not bring this setting along, so each person runs `init` once. */
export function setUpDriver(plan: Plan, top: string | undefined): void {
  if (top === undefined) {
    plan.advice.push(
      "Once this is a git repository, run `reflectory init` again for the merge driver.",
    );
    return;
  }
  const [old, command] = [git(plan.root, ["config", "--get", DRIVER]), driverFor(plan.root, top)];
  const isUsers = old !== undefined && !FIRST_DRIVER.test(old) && !old.endsWith(LINE_MERGE);
  if (isUsers || old === command) return;
  if (git(plan.root, ["config", "--local", DRIVER, command]) !== undefined) {
    plan.changes.push(
      `git's settings: ${old ? "updated" : "added"} ${DRIVER}, for this clone alone`,
    );
  } else plan.advice.push(`Git's settings cannot be written. Set ${DRIVER} to: ${command}`);
}
