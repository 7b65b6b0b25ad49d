import { createHash } from "node:crypto";
import { Disk, QueryKind, type CachedResult, type FileQuery } from "./disk.js";

/** By absolute path, the bytes that files are about to have. */
export type Drafts = ReadonlyMap<string, Buffer>;

/** The disk as it would be with some files rewritten. */
export class DraftDisk extends Disk {
  constructor(
    private readonly drafts: Drafts,
    earlier?: ReadonlyMap<FileQuery, CachedResult>,
  ) {
    super(earlier);
    for (const [file, bytes] of drafts)
      this.expect(QueryKind.content + file, createHash("sha256").update(bytes).digest("hex"));
  }

  override read(file: string): Buffer | undefined {
    return this.drafts.get(file) ?? super.read(file);
  }
}
