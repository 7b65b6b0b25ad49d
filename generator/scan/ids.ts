import { idFault } from "../check/ids.js";
import type { Site } from "../diagnostics/diagnostic.js";
import type { Project } from "../project.js";
import { report, type Scanner } from "./scanner.js";

/** A package's ids carry its prefix. A former id with a colon names its own. */
export function prefixed(project: Project, id: string): string {
  return project.package && !id.includes(":") ? `${project.package.prefix}:${id}` : id;
}

/** Reports an id that breaks the grammar, and returns whether the id is valid. */
export function acceptId(scanner: Scanner, id: string, site: Site, fault = idFault(id)): boolean {
  if (!fault) return true;
  report(scanner, "invalidId", site, {
    message: `${JSON.stringify(id)} cannot be an id, since ${fault}`,
    remedy:
      'Give an `id` of letters, digits and "_", in parts joined by "." or "-", such as "ui.health-bar".',
  });
  return false;
}
