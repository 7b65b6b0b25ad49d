import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic, Site } from "../diagnostics/diagnostic.js";
import type { Renamable, Scanned } from "./sites.js";

type Retired = ReadonlyMap<string, Site | undefined>;

/** A saved name must lead to one place: a live name, one former name, or retirement. */
export function* checkRenames({ sites }: Scanned): Iterable<Diagnostic> {
  for (const { noun, names, retired } of sites.scopes) {
    yield* checkScope(noun, names, new Map(retired.map(({ name, site }) => [name, site])));
  }
}

export function checkTypeRenames(types: Renamable[], retired: string[]): Iterable<Diagnostic> {
  return checkScope("type", types, new Map(retired.map((id) => [id, undefined])));
}

function* checkScope(noun: string, names: Renamable[], retired: Retired): Iterable<Diagnostic> {
  const live = new Map(names.map((entry) => [entry.name, entry]));
  const claimed = new Map<string, { owner: Renamable; site: Site }>();
  for (const owner of names) {
    for (const { name, site } of [owner, ...owner.was]) {
      if (retired.has(name)) yield retiredInUse(noun, name, site, retired.get(name));
    }
    for (const { name, site } of owner.was) {
      const holder = live.get(name);
      const rival = claimed.get(name);
      if (holder) {
        yield diagnose("formerNameInUse", {
          message: `"${name}" is a former name of \`${owner.name}\`, but ${holder === owner ? "also its present name" : `another ${noun} has that name`}`,
          remedy:
            holder === owner
              ? "Remove the former name."
              : `Give that ${noun} a name that was never saved, or move the data in a migration instead.`,
          site,
          label: "former name",
          related: [{ site: holder.site, label: "in use here" }],
        });
      } else if (rival && rival.owner !== owner) {
        yield diagnose("formerNameInUse", {
          message: `"${name}" is a former name of both \`${rival.owner.name}\` and \`${owner.name}\``,
          remedy: "Keep it on one of them. To fill both from it, write a migration.",
          site,
          label: "claimed again here",
          related: [{ site: rival.site, label: "first claimed here" }],
        });
      } else {
        claimed.set(name, { owner, site });
      }
    }
  }
}

function retiredInUse(noun: string, name: string, site: Site, retiredAt?: Site): Diagnostic {
  const list = retiredAt ? "`retired`" : 'the configuration\'s "retired"';
  return diagnose("retiredNameInUse", {
    message: `"${name}" is the name of a retired ${noun}, whose saved data is dropped on load`,
    remedy: `Choose another name. Take it out of ${list} only if the old data fits this ${noun}.`,
    site,
    label: "used again here",
    related: retiredAt && [{ site: retiredAt, label: "retired here" }],
  });
}
