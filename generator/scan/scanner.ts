import { ts } from "@ts-morph/common";
import type { Renamable, Sites } from "../check/sites.js";
import { diagnose, type Details, type Fault } from "../diagnostics/codes.js";
import type { Diagnostic, Site } from "../diagnostics/diagnostic.js";
import type { Project } from "../project.js";
import type { Header } from "./classes/header.js";
import type { Lineage } from "./classes/lineage.js";
import type { Member } from "./classes/members.js";
import type { Definition } from "./definitions.js";
import type { Packages, ShippedPackage } from "./packages/packages.js";
import type { Compilation } from "./program/host.js";
import type { Marking, Meaning } from "./syntax/markers.js";
import { siteOf } from "./syntax/site.js";

/**
 * What every step of a scan shares. `own`, `definitions` and `kinds` are final before any class is
 * read. The later members belong to one file's scan, so files may be read in any order or alone.
 */
export interface Scanner extends Compilation {
  project: Project;
  checker: ts.TypeChecker;
  packages: Packages;
  own: Set<ts.SourceFile>;
  /** The project's value types and hand-written types, by the symbol of their class. */
  definitions: Map<ts.Symbol, Definition>;
  /** The kinds that the project defines, by id, if comment markers may name them. */
  kinds: Map<string, Meaning>;
  commentMarkings: Map<ts.Node, Marking[]>;
  headers: Map<ts.Node, Header | undefined>;
  members: Map<ts.Node, Member[]>;
  /** For each class whose members have been read, those with `@cvar`. */
  cvarMembers: Map<ts.Node, [Member, Marking][]>;
  lineages: Map<ts.Node, Lineage>;
  /** For each enum, its members by value. */
  enums: Map<ts.Node, Map<unknown, Renamable[]>>;
  diagnostics: Diagnostic[];
  sites: Sites;
  /** The models in which classes were found. */
  used: Set<ShippedPackage>;
  reach: {
    /** Set by any step that looks at more than `incremental/uses.ts` predicts. */
    needsAll: boolean;
    /** Set by any step that searches all of `own`, and so files that this one does not import. */
    needsProject?: true;
  };
}

type Shared = Compilation &
  Pick<Scanner, "project" | "checker" | "packages" | "own" | "definitions" | "kinds">;

export function createScanner(
  project: Project,
  compilation: Compilation,
  packages: Packages,
  own: string[],
): Scanner {
  const { program } = compilation;
  return isolate({
    ...compilation,
    project,
    checker: program.getTypeChecker(),
    packages,
    own: new Set(own.flatMap((file) => program.getSourceFile(file) ?? [])),
    definitions: new Map(),
    kinds: new Map(),
  });
}

/** A scanner of the same program that has found nothing yet. */
export function isolate(shared: Shared): Scanner {
  return {
    ...shared,
    commentMarkings: new Map(),
    headers: new Map(),
    members: new Map(),
    cvarMembers: new Map(),
    lineages: new Map(),
    enums: new Map(),
    diagnostics: [],
    sites: { types: new Map(), fields: new Map(), scopes: [] },
    used: new Set(),
    reach: { needsAll: false },
  };
}

/** Use this in place of the checker's. Comparing object types reads their members, at any depth. */
export function isAssignable(scanner: Scanner, source: ts.Type, target: ts.Type): boolean {
  const isStructured = (type: ts.Type): boolean =>
    type.isUnion()
      ? type.types.some(isStructured)
      : (type.flags & ts.TypeFlags.StructuredOrInstantiable) !== 0;
  if (source !== target && isStructured(source) && isStructured(target)) {
    scanner.reach.needsAll = true;
  }
  return scanner.checker.isTypeAssignableTo(source, target);
}

/** Reports a fault at a place. It returns `undefined`, which is how steps say that they failed. */
export function report(
  scanner: Scanner,
  fault: Fault,
  at: ts.Node | Site | undefined,
  details: Omit<Details, "site">,
): undefined {
  scanner.diagnostics.push(
    diagnose(fault, { ...details, site: at && "kind" in at ? siteOf(at) : at }),
  );
  return undefined;
}
