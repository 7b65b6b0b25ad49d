import path from "node:path";
import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic, Site } from "../diagnostics/diagnostic.js";
import { displayPath } from "../paths.js";
import { memo } from "../scan/collections.js";
import type { TypeSites } from "./sites.js";

const GRAMMAR = /^[\p{L}_][\p{L}\p{M}\p{Nd}_]*(?:[.-][\p{L}\p{Nd}_][\p{L}\p{M}\p{Nd}_]*)*$/u;
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const LONGEST = 100;

/** Why text, without a package's prefix, cannot be an id. Ids are file names on every system. */
export function idFault(id: string): string | undefined {
  if (id === "") return "it is empty";
  if (id.length > LONGEST) return `it is longer than ${LONGEST} characters`;
  if (id === "__proto__") return "JavaScript objects treat that key specially";
  if (DEVICE.test(id)) return "Windows reserves that file name for a device";
  if (/^\p{Nd}/u.test(id)) return "it starts with a digit";
  if (GRAMMAR.test(id)) return undefined;
  const stray = /[^\p{L}\p{M}\p{Nd}_.-]/u.exec(id)?.[0];
  return stray ? `it contains ${JSON.stringify(stray)}` : "one of its parts is empty";
}

/** Ids may not differ by case alone, since their files would be one file on Windows and macOS. */
export function* checkIds(types: TypeSites[]): Iterable<Diagnostic> {
  const taken = new Map<string, TypeSites>();
  for (const own of types) {
    const folded = own.name.normalize().toLowerCase().toUpperCase();
    const first = memo(taken, folded, () => own);
    if (first === own) continue;
    const where = bothFiles(first.site, own.site);
    yield diagnose("duplicateId", {
      message:
        first.name === own.name
          ? `Two types have the id "${own.name}", in ${where}`
          : `The ids "${first.name}" and "${own.name}", in ${where}, differ only by case`,
      remedy:
        'Give one of them another id, as in `@component({ id: "..." })`. The one with saved data should keep its id.',
      site: own.site,
      label: "used again here",
      related: [{ site: first.site, label: "first used here" }],
    });
  }
}

/** The files' paths from the deepest folder that holds both. */
function bothFiles(first: Site, second: Site): string {
  let folder = path.dirname(first.file);
  while (displayPath(folder, second.file).startsWith("../")) folder = path.dirname(folder);
  return [...new Set([first, second].map((site) => displayPath(folder, site.file)))].join(" and ");
}
