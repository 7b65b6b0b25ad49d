// The client for the editor server's routes.
import {
  API,
  TOKEN_HEADER,
  type BuildResult,
  type FileChange,
  type Listing,
  type SaveResult,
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
  checkLocations: (locations: string[]): Promise<(string | null)[]> =>
    call("locations", JSON.stringify(locations)),
  build: (): Promise<BuildResult> => call("build", ""),
};

export function urlOf(location: string): string {
  return `${API}file/${location.split("/").map(encodeURIComponent).join("/")}`;
}
