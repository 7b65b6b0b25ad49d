// The client for the editor server's routes.
import type { AssetRecord, FileFault } from "../../../world/internal.js";
import {
  API,
  TOKEN_HEADER,
  type BuildError,
  type BuildResult,
  type FileChange,
  type Listing,
  type SaveResult,
  type TrialCause,
} from "../../server/internal.js";

async function call<Result>(route: string, body?: BodyInit): Promise<Result> {
  const headers = { [TOKEN_HEADER]: new URLSearchParams(location.search).get("token") ?? "" };
  const request = body === undefined ? { headers } : { method: "POST", headers, body };
  const response = await fetch(API + route, request).catch(() => {
    throw new Error("The editor's server does not answer. Start it again: your work is kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Result;
}

export const server = {
  list: (): Promise<Listing> => call("content"),
  save: (changes: FileChange[]): Promise<SaveResult> => call("save", JSON.stringify(changes)),
  /** Returns the location that the file was given. */
  import: (to: string, file: Blob): Promise<string> =>
    call(`import?${new URLSearchParams({ to })}`, file),
  checkFiles: (records: AssetRecord[]): Promise<(FileFault | null)[]> =>
    call("files", JSON.stringify(records)),
  build: (): Promise<BuildResult> => call("build", ""),
  tryBuild: (cause: TrialCause): Promise<BuildError[]> => call(`try-build?cause=${cause}`, ""),
  /** Vite opens the file in the code editor that is running. */
  openSource: ({ file, line, column }: NonNullable<BuildError["place"]>): Promise<unknown> =>
    fetch(`/__open-in-editor?${new URLSearchParams({ file: `${file}:${line}:${column}` })}`),
};

export function urlOf(location: string): string {
  return `${API}file/${location.split("/").map(encodeURIComponent).join("/")}`;
}
