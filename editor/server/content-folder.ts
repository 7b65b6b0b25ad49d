import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  displayPath,
  errorCause,
  writeAtomically,
  type FileChange as Write,
  type Project,
} from "../../generator/internal.js";
import { encodeLike, hasComments, readContent } from "../../project/index.js";
import type { FileBody, FileChange, Listing, SaveResult } from "./protocol.js";
import { Refusal } from "./refusal.js";

/** Resolves links as far as the path exists. A dangling link is refused, since it could later lead anywhere. */
function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  if (fs.lstatSync(file, { throwIfNoEntry: false })) {
    throw new Refusal(403, `${path.basename(file)} is a link that leads nowhere.`);
  }
  return path.join(realPath(path.dirname(file)), path.basename(file));
}

function readIfThere(file: string): Buffer | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

/** The one place where the editor's server writes. */
export class ContentFolder {
  constructor(private readonly project: Project) {}

  list(): Listing {
    const { content, out, lock } = this.project;
    const { files, broken } = readContent(content, [out, lock]);
    // Save games and build products may lie there too.
    const authored = files.filter(({ document }) => document.profile === "authoring");
    const root = realPath(content);
    const pathOf = (file: string): string => path.relative(root, file).replaceAll(path.sep, "/");
    return {
      files: authored.map(({ file, bytes, text }) => ({
        path: pathOf(file),
        version: hash("sha256", bytes),
        body: text === undefined ? { base64: bytes.toString("base64") } : { text },
        hasComments: hasComments(text ?? ""),
      })),
      broken: broken.map(({ file, problems, text = "" }) => ({
        path: pathOf(file),
        problems,
        document: /"document"\s*:\s*"([^"\\]*)"/.exec(text)?.[1],
        hasMarkers: /^<{7} /m.test(text),
      })),
    };
  }

  /** Makes all the changes, or none if any file is not at the version that was expected. */
  save(changes: readonly FileChange[]): SaveResult {
    const planned = changes.map((change) => {
      const file = this.#writable(change.path);
      const before = readIfThere(file);
      const after = change.body && this.#encode(change.body, before);
      return { ...change, file, before, after, found: before ? hash("sha256", before) : null };
    });
    const conflicts = planned.filter(({ expected, found }) => expected !== found);
    if (conflicts.length > 0) {
      return { conflicts: Object.fromEntries(conflicts.map((each) => [each.path, each.found])) };
    }
    this.#write(
      planned
        .filter(({ before, after }) => !after || !before?.equals(after))
        .map(({ file, before, after }) => ({ file, before, after: after ?? undefined })),
    );
    const versions = planned.map((each) => [each.path, each.after && hash("sha256", each.after)]);
    return { saved: Object.fromEntries(versions) };
  }

  /** Stores a resource and gives its location, which has a number if another file has the name. */
  add(location: string, bytes: Buffer): string {
    const { dir, name, ext } = path.posix.parse(location);
    for (let count = 1; ; count++) {
      const free = count === 1 ? location : path.posix.join(dir, `${name}-${count}${ext}`);
      const file = this.#writable(free);
      const before = readIfThere(file);
      if (!before) this.#write([{ file, after: bytes }]);
      if (!before || before.equals(bytes)) return free;
    }
  }

  /** @throws {Refusal} unless the location is a plain path below the folder. */
  locate(location: string): string {
    const steps = location.split("/");
    if (steps.some((step) => /^$|^\.|[\\:\p{Cc}]/u.test(step))) {
      throw new Refusal(403, `${JSON.stringify(location)} is not inside the content folder.`);
    }
    return path.join(this.project.content, ...steps);
  }

  /** @throws {Refusal} if the disk refuses any of the changes, as a full or a read-only one does. */
  #write(changes: Write[]): void {
    const failed = writeAtomically(changes, { flush: true });
    if (!failed) return;
    const { file, error, unrestored } = failed;
    const outcome =
      unrestored > 0
        ? `${unrestored} of the files were written, each whole.`
        : "No file was changed.";
    const name = displayPath(this.project.root, file);
    throw new Refusal(500, `${name} cannot be written: ${errorCause(error)}. ${outcome}`);
  }

  #encode(body: FileBody, before: Buffer | undefined): Buffer {
    if (!("text" in body)) return Buffer.from(body.base64, "base64");
    return before ? encodeLike(before, body.text) : Buffer.from(body.text);
  }

  #writable(location: string): string {
    const file = realPath(this.locate(location));
    if (!file.startsWith(realPath(this.project.content) + path.sep)) {
      throw new Refusal(403, `${JSON.stringify(location)} leads out of the content folder.`);
    }
    return file;
  }
}
