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

/** A file that is no valid document. */
export interface BrokenFile {
  path: string;
  problems: readonly Problem[];
  /** The name of the document that its text states. */
  document?: string | undefined;
  /** Whether it has the markers of a merge conflict. */
  hasMarkers?: boolean;
}

export interface Listing {
  files: StoredFile[];
  broken: BrokenFile[];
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

/** One reason why a build fails. */
export interface BuildError {
  message: string;
  /** As the command prints it, with its lines of source and its remedy. */
  text: string;
  /** Whether it is in a document, where the page's own review finds it too. */
  isOfContent?: boolean;
  /** `file` is absolute, and `name` is short. */
  place?: { file: string; name: string; line: number; column: number } | undefined;
}

export interface BuildResult {
  ok: boolean;
  output: string;
  errors: BuildError[];
}

/** Why the page asks for a trial of the build: new code, code with an error, or changed files. */
export type TrialCause = "code" | "error" | "files";

/** What the page is told before it loads anything. */
export interface ProjectInfo {
  name: string;
  /** Keeps apart what the browser stores for projects that were served at one address. */
  key: string;
  /** The absolute path of the content folder. */
  content: string;
}
