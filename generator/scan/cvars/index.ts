import { ts } from "@ts-morph/common";
import type { Renamable } from "../../check/sites.js";
import type { CvarModel } from "../../model/model.js";
import { resolveCallbacks } from "../classes/callbacks.js";
import { hintsOf } from "../classes/fields.js";
import { isHidden, staticTypeOf } from "../classes/instances.js";
import { importableAs } from "../classes/marked-class.js";
import { fitsKey, type Member } from "../classes/members.js";
import { definedOnly } from "../collections.js";
import { report, type Scanner } from "../scanner.js";
import { REFUSED } from "../shapes/place.js";
import { markedDocOf } from "../syntax/docs.js";
import { CVAR_OPTIONS, readOptions } from "../syntax/options.js";
import { declaredName, hasModifier } from "../syntax/symbols.js";
import { readNames } from "./names.js";
import { checkDefault, readCvarType } from "./values.js";

export interface ScannedCvar {
  model: CvarModel;
  /** Absent if its name was refused. */
  names: Renamable | undefined;
}

/** A class's own cvars, in source order. Its members must have been read. */
export function readCvars(scanner: Scanner, owner: ts.ClassLikeDeclaration): ScannedCvar[] {
  const marked = (scanner.cvarMembers.get(owner) ?? []).filter(
    ([member, marking]) => isStaticField(scanner, member) && fitsKey(scanner, member, marking),
  );
  if (marked.length === 0) return [];
  const name = declaredName(owner);
  const exported = importableAs(scanner, owner, name) ?? { file: "", name };
  const statics = staticTypeOf(scanner.checker, owner);
  return marked.map(([{ key, nodes }, marking]) => {
    const node = nodes[0] as ts.PropertyDeclaration;
    const given = readOptions(scanner, marking.options, CVAR_OPTIONS);
    const { values: options, sites } = given;
    const names = readNames(scanner, marking, given);
    const shape = readCvarType(scanner, key, node);
    const model: CvarModel = {
      name: names?.name ?? key,
      owner: name,
      export: exported,
      key,
      hidden: isHidden(node),
      shape: shape ?? REFUSED,
      ...definedOnly({ doc: markedDocOf(scanner, node) }),
      was: names?.was.map((former) => former.name) ?? [],
      options: hintsOf({ options }),
      callbacks: resolveCallbacks(scanner, statics, { key, options, sites, callbacks: {} }),
    };
    if (shape) checkDefault(scanner, model, node);
    scanner.sites.fields.set(model, { options: sites, typed: shape !== undefined });
    return { model, names };
  });
}

function isStaticField(scanner: Scanner, { key, nodes: [node] }: Member): boolean {
  const isField = ts.isPropertyDeclaration(node) || ts.isParameter(node);
  if (isField && hasModifier(node, ts.ModifierFlags.Static)) return true;
  const form = isField ? "not static" : ts.isAccessor(node) ? "a getter or setter" : "a method";
  report(scanner, "misplacedCvar", node.name, {
    message: `\`${key}\` is ${form}, but a cvar is a static field`,
    remedy: isField
      ? "Add `static`. For a value that each object has of its own, use `@persistent`."
      : "Mark a static field. To run code when it changes, name a static method in its `onChange`.",
  });
  return false;
}
