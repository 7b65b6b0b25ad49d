import type { ts } from "ts-morph";
import type { Renamable, Sites } from "../check/sites.js";
import { diagnose, type Details, type Fault } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { Project } from "../project.js";
import type { Header } from "./classes/header.js";
import type { Lineage } from "./classes/lineage.js";
import type { Member } from "./classes/members.js";
import type { Definition } from "./definitions.js";
import type { Packages } from "./packages/packages.js";
import type { Compilation } from "./program/host.js";
import { siteOf } from "./syntax/site.js";

/**
 * What every step of a scan shares. `own` and `definitions` are settled before any class is read,
 * and the caches hold what follows from one declaration, so files may be read in any order or alone.
 */
export interface Scanner extends Compilation {
  project: Project;
  checker: ts.TypeChecker;
  packages: Packages;
  own: Set<ts.SourceFile>;
  /** The project's value types and hand-written types, by the symbol of their class. */
  definitions: Map<ts.Symbol, Definition>;
  headers: Map<ts.Node, Header | undefined>;
  members: Map<ts.Node, Member[]>;
  lineages: Map<ts.Node, Lineage>;
  /** For each enum, its members by value. */
  enums: Map<ts.Node, Map<unknown, Renamable[]>>;
  diagnostics: Diagnostic[];
  sites: Sites;
}

/** Reports a fault at a node. It returns nothing, which is also how steps say that they failed. */
export function report(
  scanner: Scanner,
  fault: Fault,
  node: ts.Node,
  details: Omit<Details, "site">,
): undefined {
  scanner.diagnostics.push(diagnose(fault, { ...details, site: siteOf(node) }));
  return undefined;
}
