import { quote, reason } from "../../runtime/internal.js";
import type { Content } from "../../world/index.js";
import type { Source } from "./interpreter.js";
import type { ScriptRecord } from "./record.js";
import { node, settings } from "./settings.js";

const REMEDY = "If the game has moved from its sources, give `configurePython` a `readScript`";
const UTF_16 = "It has NUL characters, as UTF-16 has. Save it as UTF-8";

async function fetchText(href: string): Promise<string> {
  if (node && href.startsWith("file:")) {
    return node.getBuiltinModule("node:fs/promises").readFile(new URL(href), "utf8");
  }
  const answer = await fetch(href, { cache: "no-cache" });
  if (!answer.ok) throw new Error(`${href} answered with ${answer.status}`);
  // A server for a single-page app answers with that page for any missing file.
  if (answer.headers.get("content-type")?.includes("html")) throw new Error(`${href} is a page`);
  return answer.text();
}

async function read(content: Content, { asset, url }: ScriptRecord): Promise<string> {
  const { readScript } = settings;
  if (!readScript) {
    try {
      return await fetchText(url().href);
    } catch (error) {
      throw new Error(`${reason(error)}. ${REMEDY}`, { cause: error });
    }
  }
  const info = content.asset(asset);
  if (!info) throw new Error(`The manifest has no asset ${quote(asset)}`);
  const text: unknown = await readScript(info);
  if (typeof text !== "string") throw new Error("`readScript` did not give text");
  return text;
}

/** Reads the scripts again for each world. One that cannot be read fails only its importers. */
export function readSources(
  content: Content,
  scripts: Readonly<Record<string, ScriptRecord>>,
): Promise<Source[]> {
  return Promise.all(
    Object.entries(scripts).map(([name, script]) => {
      const known = { name, location: script.location };
      return read(content, script).then(
        (text): Source => ({ ...known, text, ...(text.includes("\0") && { failure: UTF_16 }) }),
        (error): Source => ({ ...known, text: "", failure: reason(error) }),
      );
    }),
  );
}
