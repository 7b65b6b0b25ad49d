// What the page and the server say to each other. Paths are from the content folder.
import type { Problem } from "../../runtime/index.js";

export const API = "/@editor/";
export const TOKEN_HEADER = "x-reflectory-token";

/** A text file has `text`, and a binary one `base64`. */
export type FileBody = { text: string } | { base64: string };

export interface StoredFile {
  path: string;
  /** A hash of the file's bytes. */
  version: string;
  body: FileBody;
  hasComments: boolean;
}

export interface Listing {
  files: StoredFile[];
  broken: { path: string; problems: readonly Problem[] }[];
}

export interface FileChange {
  path: string;
  /** The version that the change may replace, or `null` if there must be no such file. */
  expected: string | null;
  /** `null` deletes the file. */
  body: FileBody | null;
}

/** Either key holds the files' versions as they are now. After a conflict nothing has been written. */
export type SaveResult = Partial<Record<"saved" | "conflicts", Record<string, string | null>>>;

export interface BuildResult {
  ok: boolean;
  output: string;
}

/** What the page is told before it loads anything. */
export interface ProjectInfo {
  name: string;
  /** Keeps apart what the browser stores for projects that were served at one address. */
  key: string;
}
