import type { ReservedName } from "../../runtime/internal.js";
import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { memo } from "../scan/collections.js";
import type { Named, Renamable } from "./sites.js";

const RESERVED: Record<ReservedName, 0> = {
  alias: 0,
  bind: 0,
  clear: 0,
  cvarlist: 0,
  echo: 0,
  exec: 0,
  help: 0,
  reset: 0,
  set: 0,
  seta: 0,
  sets: 0,
  setu: 0,
  toggle: 0,
  unbind: 0,
  wait: 0,
};

export function foldCvarName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Why text cannot name a cvar. The runtime applies the same grammar to the names it is given. */
export function cvarNameFault(name: string): string | undefined {
  if (name === "") return "it is empty";
  if (name === "__proto__") return "JavaScript objects treat that key specially";
  if (Object.hasOwn(RESERVED, foldCvarName(name))) return "it is a command in config files";
  const stray = /[^\p{L}\p{M}\p{Nd}_.-]/u.exec(name)?.[0];
  if (stray) return `it contains ${JSON.stringify(stray)}`;
  return /^[\p{L}_]/u.test(name) ? undefined : `it starts with ${JSON.stringify([...name][0])}`;
}

/** Players type names in any case, so each name, present or former, must be unique ignoring case. */
export function* checkCvarNames(cvars: Renamable[]): Iterable<Diagnostic> {
  const taken = new Map<string, Named>();
  const formerNames = cvars.flatMap(({ was }) => was);
  for (const [index, own] of [...cvars, ...formerNames].entries()) {
    const first = memo(taken, foldCvarName(own.name), () => own);
    if (first === own) continue;
    const related = [{ site: first.site, label: "first used here" }];
    const place = { site: own.site, label: "used again here", related };
    yield index < cvars.length
      ? diagnose("duplicateCvar", {
          message:
            first.name === own.name
              ? `Two cvars have the name "${own.name}"`
              : `The cvar names "${first.name}" and "${own.name}" differ only by case`,
          remedy:
            "Rename one of them. To share a value, keep one field and read it in both places.",
          ...place,
        })
      : diagnose("formerNameInUse", {
          message: `"${own.name}" is a former name of a cvar, but that name is in use`,
          remedy: "Remove the former name, or rename the other cvar. Letter case does not count.",
          ...place,
        });
  }
}
