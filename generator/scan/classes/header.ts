import type { ts } from "@ts-morph/common";
import type { StageOptions } from "../../../runtime/internal.js";
import type { Site } from "../../diagnostics/diagnostic.js";
import { isStageKind } from "../../model/model.js";
import { memo } from "../collections.js";
import { acceptId, prefixed } from "../ids.js";
import { report, type Scanner } from "../scanner.js";
import { isClassRole, type Marking } from "../syntax/markers.js";
import { markingsOf, onlyMarking } from "../syntax/markings.js";
import { CLASS_OPTIONS, readOptions, STAGE_OPTIONS, type Given } from "../syntax/options.js";
import { nameNodeOf, quote, siteOf } from "../syntax/site.js";
import { declaredName } from "../syntax/symbols.js";

/** What a class's marker says, which is all that a field of that class's type needs. */
export interface Header {
  name: string;
  id: string;
  /** Absent if the id was refused. */
  idSite: Site | undefined;
  /** `struct` or a kind's id. Absent if the marker could not be read. */
  kind: string | undefined;
  marking: Marking;
  options: Given<StageOptions>;
}

/** Reads a class's marker. Returns `undefined` for a class without one. */
export function headerOf(scanner: Scanner, node: ts.ClassLikeDeclaration): Header | undefined {
  return memo(scanner.headers, node, () => {
    const name = declaredName(node);
    const markings = markingsOf(scanner, node).map((marking) => {
      if (isClassRole(marking.role) || marking.role === "unknown") return marking;
      report(scanner, "misplacedMarker", marking.node, {
        message: `${quote(marking.node)} marks ${marking.role === "button" ? "methods" : "fields"}, but is on the class \`${name}\``,
        remedy: "Mark the class with a kind, such as `@component`, or with `@struct`.",
      });
      return { role: "unknown", node: marking.node };
    });
    const marking = onlyMarking(scanner, markings, name);
    if (!marking) return undefined;

    const isKnown = marking.role !== "unknown";
    const kind = isKnown ? marking.role.replace(/^kind:/, "") : undefined;
    const table = isStageKind(kind) ? STAGE_OPTIONS : CLASS_OPTIONS;
    const options = readOptions(scanner, isKnown ? marking.options : undefined, table);
    const id = options.values.id ?? name;
    const site = options.sites["id"] ?? siteOf(nameNodeOf(node));
    const isCertain = isKnown && (options.values.id !== undefined || !options.isPartial);
    return {
      name,
      id: prefixed(scanner.project, id),
      idSite: isCertain && acceptId(scanner, id, site) ? site : undefined,
      kind,
      marking,
      options,
    };
  });
}
