/** A range of a file. Lines and columns count from 1, and the end is exclusive. */
export interface Site {
  /** An absolute path. */
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** An error or a warning of the generator, with its cause, its place and a remedy. */
export interface Diagnostic {
  /** Stable across releases, such as `RF201`. `docs/diagnostics.md` lists them all. */
  code: string;
  severity: "error" | "warning";
  /** The cause, as one sentence without a final stop. */
  message: string;
  /** What to do about it. */
  remedy: string;
  /** The place of the fault. It is absent if no file is at fault. */
  site?: Site;
  /** A few words to print under the marked code. */
  label?: string;
  /** Other places that explain it, such as the first use of a duplicate id. */
  related?: { site: Site; label: string }[];
  /** @internal The package that is at fault, until the scans of all files are joined. */
  missingPackage?: string;
}

export function isError({ severity }: Pick<Diagnostic, "severity">): boolean {
  return severity === "error";
}
