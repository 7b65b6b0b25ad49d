import { SourceMap } from "node:module";
import path from "node:path";
import type { Site } from "../../generator/index.js";
import { displayPath, siteOfLine, Stop } from "../../generator/internal.js";
import { reason } from "../../runtime/internal.js";
import type { Bundle } from "./bundle.js";
import { FailedImport, Unavailable } from "./unavailable.js";

const REMEDY =
  "Commands run this code in Node, with no page and no bundler of yours. Write it without what fails here, or move what it needs to a module that runs anywhere.";

/**
 * Says where the game's code failed, in terms of its own files. `what` could not be run. `start` is
 * the file of its class, where that is known.
 */
export function explain(bundle: Bundle, what: string, error: unknown, start?: string): Stop {
  const causes = [error];
  for (const each of causes)
    if (each instanceof Unavailable && "cause" in each) causes.push(each.cause);
  const root = causes.at(-1);
  const map = new SourceMap(JSON.parse(bundle.sourceMap));
  const sites = causes.flatMap((each) =>
    each instanceof FailedImport ? [] : sitesOf(bundle, map, each),
  );
  const places = [...new Map(sites.map((site) => [`${site.line} ${site.file}`, site])).values()];

  const show = (name: string): string =>
    path.isAbsolute(name) ? displayPath(process.cwd(), name) : name;
  const failed = root instanceof FailedImport ? root.module : undefined;
  const cause = failed === undefined ? reason(root) : `\`${show(failed)}\` ${reason(root)}`;
  const chain = importChain(bundle, [start, ...places.map(({ file }) => file), failed]);
  const imports = chain.length > 1 ? `Imports: ${chain.map(show).join(" -> ")}\n` : "";
  const stop = new Stop("RF808", `${what} cannot be run: ${cause}`, imports + REMEDY, places[0]);
  const related = places.slice(1).map((site) => ({ site, label: "which needs this" }));
  if (related.length > 0) stop.diagnostic.related = related;
  return stop;
}

/** The imports that lead through these files in turn. */
function importChain({ graph }: Bundle, files: (string | undefined)[]): string[] {
  const [first, ...rest] = files.filter((file) => file !== undefined);
  const chain = first === undefined ? [] : [first];
  for (const file of rest) chain.push(...(graph.chain(chain.at(-1)!, file)?.slice(1) ?? []));
  return chain;
}

/** The innermost line that an error passed through in each of the game's files, outermost first. */
function sitesOf({ file: bundle, graph }: Bundle, map: SourceMap, error: unknown): Site[] {
  const frames = String((error as Error | undefined)?.stack).split(`${path.basename(bundle)}:`);
  const sites = new Map<string, Site>();
  for (const frame of frames.slice(1)) {
    const [row, offset] = frame.split(/\D/, 2).map(Number);
    const entry = map.findEntry(row! - 1, offset! - 1);
    if (!("originalSource" in entry)) continue;
    const file = path.resolve(path.dirname(bundle), decodeURIComponent(entry.originalSource));
    const text = graph.modules.get(file)?.syntax.text;
    // Columns are lost when a module is rewritten.
    if (text && !sites.has(file))
      sites.set(file, siteOfLine({ file, text }, entry.originalLine + 1));
  }
  return [...sites.values()].toReversed();
}
