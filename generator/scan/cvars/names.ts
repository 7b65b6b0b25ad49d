import type { CvarOptions } from "../../../runtime/internal.js";
import { cvarNameFault, foldCvarName } from "../../check/cvars.js";
import type { Named, Renamable } from "../../check/sites.js";
import { report, type Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import type { Marking } from "../syntax/markers.js";
import { namesIn, type Given } from "../syntax/options.js";
import { quote, siteOf } from "../syntax/site.js";

/** A cvar's name and former names, or `undefined` if the name is refused. */
export function readNames(
  scanner: Scanner,
  marking: Marking,
  options: Given<CvarOptions>,
): Renamable | undefined {
  const was = namesIn(options, "was").filter((former) => accept(scanner, former));
  const name = marking.name && constantOf(scanner, marking.name);
  if (!marking.name || typeof name !== "string") {
    return report(scanner, "invalidCvarName", marking.name ?? marking.node, {
      message: marking.name
        ? `A cvar's name must be a constant string, which ${quote(marking.name)} is not`
        : "This cvar has no name",
      remedy:
        'Give the name first, as in `@cvar("r_fov", { min: 60 })`. For a name that is known only when the game runs, call `cvars.declare`.',
    });
  }
  const own = { name, site: siteOf(marking.name) };
  return accept(scanner, own) ? { ...own, was } : undefined;
}

function accept(scanner: Scanner, { name, site }: Named): boolean {
  const fault = cvarNameFault(name);
  const rival = fault ? undefined : packageWith(scanner, name);
  if (fault) {
    const message = `${JSON.stringify(name)} cannot name a cvar, since ${fault}`;
    const remedy =
      "Start with a letter or `_`, and go on with those, digits, `.` or `-`. A prefix, as in `r_fov`, keeps it apart from commands.";
    report(scanner, "invalidCvarName", site, { message, remedy });
  } else if (rival) {
    const message = `The package "${rival}" has, or had, a cvar named "${name}"`;
    const remedy = "Choose another name, or use the package's cvar.";
    report(scanner, "duplicateCvar", site, { message, remedy });
  }
  return !fault && !rival;
}

function packageWith({ packages }: Scanner, name: string): string | undefined {
  const isSame = (other: string): boolean => foldCvarName(other) === foldCvarName(name);
  return [...packages.imported].find(({ model }) =>
    model.cvars?.some((cvar) => [cvar.name, ...cvar.was].some(isSame)),
  )?.manifest.name;
}
