import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import jsonc from "jsonc-parser";
import { tidyPath } from "../config/json-file.js";
import { errorCause, errorCode } from "../diagnostics/system-error.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import { Stop } from "../diagnostics/stop.js";
import { parseLock } from "./file.js";
import type { Json, Lock } from "./lock.js";

/**
 * The lock in the work tree, if there is one.
 * @throws {Stop}
 */
export function readLock({ lock: file }: Project): Lock | undefined {
  const name = `The lock \`${displayPath(process.cwd(), file)}\``;
  let bytes: Uint8Array;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    const message = `${name} cannot be read: ${errorCause(error)}`;
    throw new Stop("RF803", message, "Make it a readable file.");
  }
  return parseLock(decodeText(bytes), name, file);
}

/** Git's output, or `undefined` if git fails. With `explain`, a failure is a `Stop` instead. */
function git(cwd: string, args: string[], explain?: (cause: string) => Stop): Buffer | undefined {
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd, maxBuffer: 1 << 30 });
  if (error) {
    const message = `git cannot be run: ${errorCause(error)}`;
    throw new Stop("RF804", message, "Install git, or leave out the ref.");
  }
  if (status === 0) return stdout;
  if (!explain) return undefined;
  const [complaint = ""] = String(stderr).trim().split("\n");
  throw explain(complaint.replace(/^fatal: /, ""));
}

/**
 * The lock as it was at a git ref, if there was one.
 * @throws {Stop}
 */
export function readLockAt(
  { root, lock, configFile = path.join(root, "reflectory.config.json") }: Project,
  ref: string,
): Lock | undefined {
  git(root, ["rev-parse", "--git-dir"], (cause) => {
    const message = `\`${ref}\` cannot be looked up: ${cause}`;
    return new Stop("RF804", message, "Run this in a git checkout, or leave out the ref.");
  });
  const idOf = (name: string): string | undefined =>
    git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", name])?.toString().trim();
  const commit = idOf(`${ref}^{commit}`);
  if (!commit) {
    const remedy =
      "Name a branch, a tag or a commit. In CI, fetch it first: a checkout is often shallow.";
    throw new Stop("RF804", `git does not know the ref \`${ref}\``, remedy);
  }
  const textOf = (file: string): string | undefined => {
    const object = `${commit}:./${displayPath(root, file)}`;
    const explain = (cause: string): Stop =>
      new Stop("RF804", `git cannot read \`${object}\`: ${cause}`, "Fetch the ref whole.");
    return idOf(object) && decodeText(git(root, ["cat-file", "blob", object], explain)!);
  };
  // Moving the lock must not get past the check any more than deleting it does.
  const { lock: configured } = Object(jsonc.parse(textOf(configFile) ?? "{}")) as Json;
  const then = typeof configured === "string" ? tidyPath(configured) : "reflectory.lock.json";
  const text = textOf(path.resolve(root, then)) ?? textOf(lock);
  return text === undefined ? undefined : parseLock(text, `The lock at \`${ref}\``);
}
