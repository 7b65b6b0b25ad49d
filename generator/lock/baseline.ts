import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import jsonc from "jsonc-parser";
import { tidyPath } from "../config/values.js";
import { errorCause, errorCode } from "../diagnostics/system-error.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import { Stop } from "../diagnostics/stop.js";
import { parseLock } from "./file.js";
import type { Lock } from "./lock.js";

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
    throw new Stop(
      "RF803",
      `${name} cannot be read: ${errorCause(error)}`,
      "Make it a readable file.",
    );
  }
  return parseLock(decodeText(bytes), name, file);
}

function git(
  folder: string,
  ...args: string[]
): { ok: boolean; output: Buffer; complaint: string } {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    cwd: folder,
    maxBuffer: 1 << 30,
  });
  if (error)
    throw new Stop(
      "RF804",
      `git cannot be run: ${errorCause(error)}`,
      "Install git, or leave out the ref.",
    );
  return {
    ok: status === 0,
    output: stdout,
    complaint: stderr
      .toString()
      .trim()
      .split("\n")[0]!
      .replace(/^fatal: /, ""),
  };
}

/**
 * The lock as it was at a git ref, if there was one.
 * @throws {Stop}
 */
export function readLockAt(
  { root, lock, configFile = path.join(root, "reflectory.config.json") }: Project,
  ref: string,
): Lock | undefined {
  const repository = git(root, "rev-parse", "--git-dir");
  if (!repository.ok) {
    const message = `\`${ref}\` cannot be looked up: ${repository.complaint}`;
    throw new Stop("RF804", message, "Run this in a git checkout, or leave out the ref.");
  }
  const commit = git(
    root,
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  );
  if (!commit.ok) {
    const remedy =
      "Name a branch, a tag or a commit. In CI, fetch it first: a checkout is often shallow.";
    throw new Stop("RF804", `git does not know the ref \`${ref}\``, remedy);
  }
  const textOf = (file: string): string | undefined => {
    const object = `${commit.output.toString().trim()}:./${displayPath(root, file)}`;
    if (!git(root, "rev-parse", "--verify", "--quiet", object).ok) return undefined;
    const blob = git(root, "cat-file", "blob", object);
    if (blob.ok) return decodeText(blob.output);
    throw new Stop(
      "RF804",
      `git cannot read \`${object}\`: ${blob.complaint}`,
      "Fetch the ref whole.",
    );
  };
  // Moving the lock must not get past the check any more than deleting it does.
  const { lock: configured } = Object(jsonc.parse(textOf(configFile) ?? "{}")) as {
    lock?: unknown;
  };
  const then = path.resolve(
    root,
    typeof configured === "string" ? tidyPath(configured) : "reflectory.lock.json",
  );
  const text = textOf(then) ?? textOf(lock);
  return text === undefined ? undefined : parseLock(text, `The lock at \`${ref}\``);
}
