import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { realPath } from "../../generator/internal.js";

/** Git's output, or `undefined` if git fails or is not installed. */
export function git(cwd: string, args: string[], input = ""): string | undefined {
  const { status, stdout } = spawnSync("git", args, {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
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
