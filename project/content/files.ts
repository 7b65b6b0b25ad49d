import fs from "node:fs";
import path from "node:path";
import { displayPath, errorCode, realPath, siteAt, Stop } from "../../generator/internal.js";
import {
  decodeText,
  checkDocument,
  coreFaults,
  isDocument,
  MAX_SIZE,
  parseBinary,
  parseJson,
  refuse,
  type DocumentData,
} from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { contentFaults } from "../../world/internal.js";
import { findUndecoded } from "./encoding.js";
import { cannotBe } from "./replace.js";

interface Found {
  /** Absolute, with links resolved. */
  file: string;
  /** The path as messages show it. */
  name: string;
  /** Absent from a binary file. */
  text?: string;
}

export interface ContentFile extends Found {
  bytes: Buffer;
  document: DocumentData;
}

export interface BrokenFile extends Found {
  problems: readonly Problem[];
}

export interface Content {
  files: ContentFile[];
  broken: BrokenFile[];
}

function unreadable(file: string, error: unknown): never {
  const remedy = "Content that cannot be read cannot be checked. Mend it, or move it away.";
  throw new Stop("RF809", cannotBe("read", file, error), remedy);
}

/** Every file under `folder` once, in a fixed order, through links too. Hidden ones are left out. */
function listFiles(folder: string, seen: Set<string>): string[] {
  const real = realPath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  let names: string[];
  try {
    if (!fs.statSync(folder).isDirectory()) return fs.statSync(folder).isFile() ? [folder] : [];
    names = fs.readdirSync(folder);
  } catch (error) {
    return errorCode(error) === "ENOENT" ? [] : unreadable(folder, error);
  }
  const visible = names.filter((name) => !name.startsWith(".") && name !== "node_modules");
  return visible.sort().flatMap((name) => listFiles(path.join(folder, name), seen));
}

/** A document is known by how it starts, so that any extension will do, and assets are not read. */
function formOf(file: string): "binary" | "json" | undefined {
  const head = Buffer.alloc(4096);
  const descriptor = fs.openSync(file, "r");
  const length = fs.readSync(descriptor, head);
  fs.closeSync(descriptor);
  if (head.toString("latin1", 0, 4) === "RFLB") return "binary";
  const starts = /^\s*(\/[/*][^]*)?\{[^]*"reflectory"\s*:\s*\d/.test(
    decodeText(head.subarray(0, length)),
  );
  return starts || /\.jsonc?$/i.test(file) ? "json" : undefined;
}

/** Whether text that does not parse is plainly another tool's, and so that tool's to judge. */
function isForeign(text: string | undefined): boolean {
  return text !== undefined && /"\s*:/.test(text) && !/"(reflectory|\$type|\$ref)"/.test(text);
}

export type Parsed = Pick<ContentFile, "document" | "text">;

/**
 * A file's document, unless it is JSON of another kind.
 * @throws {ReflectError}
 */
export function parseFile(bytes: Buffer): Parsed | undefined {
  if (bytes.toString("latin1", 0, 4) === "RFLB") return { document: parseBinary(bytes) };
  const text = decodeText(bytes);
  // Text that is not UTF-8 would load with its accents replaced, and be saved that way.
  const offset = findUndecoded(bytes, text);
  if (offset !== undefined)
    refuse({ line: siteAt("", text, offset).line, column: 1 }, contentFaults.unknownEncoding);
  const data = parseJson(text);
  return isDocument(data) ? { text, document: checkDocument(data) } : undefined;
}

/**
 * The documents under the content folder, as plain data. JSON of other kinds is passed over.
 * @throws {Stop} if a file cannot be read at all.
 */
export function readContent(folder: string, skip: string[]): Content {
  const content: Content = { files: [], broken: [] };
  for (const listed of listFiles(folder, new Set(skip.map(realPath)))) {
    const found: Found = { file: realPath(listed), name: displayPath(process.cwd(), listed) };
    try {
      const form = formOf(listed);
      if (!form) continue;
      if (fs.statSync(listed).size > MAX_SIZE) refuse("", coreFaults.tooLarge);
      const bytes = fs.readFileSync(listed);
      if (form === "json") found.text = decodeText(bytes);
      const parsed = parseFile(bytes);
      if (parsed) content.files.push({ ...found, bytes, ...parsed });
    } catch (error) {
      if (!(error instanceof ReflectError)) unreadable(listed, error);
      if (!isForeign(found.text)) content.broken.push({ ...found, problems: error.problems });
    }
  }
  return content;
}
