import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import jsonc from "jsonc-parser";
import { attempt } from "../cache/disk.js";
import { tidyPath } from "../config/json-file.js";
import { errorCause, errorCode } from "../diagnostics/system-error.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import { Stop } from "../diagnostics/stop.js";
import { parseLock } from "./file.js";
import type { Json, Lock } from "./lock.js";

/** A command reads the lock several times, and one with a long history is slow to parse. */
let last: { text: string; lock: Lock } | undefined;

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
  const text = decodeText(bytes);
  if (last?.text !== text) last = { text, lock: parseLock(text, name, file) };
  return last.lock;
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

/** How many branches `readRecentLocks` looks at. */
const RECENT = 30;

/**
 * The readable locks of the work tree and of the branches that were last committed to. Git does not tell a
 * merge driver which commit is being rebased or picked, but it is as a rule on one of those.
 */
export function readRecentLocks(project: Project): Lock[] {
  const ask = (args: string[], input = ""): string =>
    spawnSync("git", args, { cwd: project.root, input, encoding: "utf8", maxBuffer: 1 << 30 })
      .stdout ?? "";
  const objectIds = (text: string): string[] => [...new Set(text.match(/^[\da-f]+$/gm))];
  const recent = ["--sort=-committerdate", `--count=${RECENT}`, "--format=%(objectname)"];
  const commits = [
    // In a merge git does name the other side, in a variable's name.
    ...Object.keys(process.env).flatMap((name) => /^GITHEAD_(\w+)$/.exec(name)?.[1] ?? []),
    ...objectIds(ask(["for-each-ref", ...recent, "refs/heads", "refs/remotes"])),
  ];
  const names = commits.map((commit) => `${commit}:./${displayPath(project.root, project.lock)}\n`);
  const blobs = objectIds(ask(["cat-file", "--batch-check=%(objectname)"], names.join("")));
  return [
    attempt(() => readLock(project)),
    ...blobs.map((id) => attempt(() => parseLock(ask(["cat-file", "blob", id]).trim(), "A lock"))),
  ].filter((lock) => lock !== undefined);
}
