import { ts } from "@ts-morph/common";
import type { Renamable } from "../check/sites.js";
import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { ClassModel, CvarModel, UnmarkedBaseModel } from "../model/model.js";
import { headerOf } from "./classes/header.js";
import { ancestorsOf, declaredTypeOf } from "./classes/instances.js";
import { lineageOf } from "./classes/lineage.js";
import { addInitials, type Initials } from "./classes/initial-values.js";
import { readMarkedClass } from "./classes/marked-class.js";
import { isMarked, membersOf } from "./classes/members.js";
import { readUnmarkedBases } from "./classes/unmarked-bases.js";
import { unique } from "./collections.js";
import { readCvars } from "./cvars/index.js";
import { withEffects, type Builds } from "./effects/index.js";
import type { Scanner } from "./scanner.js";
import type { FileNodes } from "./file-nodes.js";
import { isAbstractClass, isInJavaScript } from "./syntax/javascript.js";
import { nameNodeOf, siteOf } from "./syntax/site.js";
import { refuseStrayTags } from "./syntax/stray-tags.js";
import { declaredName } from "./syntax/symbols.js";

/** The classes of one file. They depend on the declarations that they name, and on no other file. */
export interface FileScan {
  classes: ClassModel[];
  unmarkedBases: UnmarkedBaseModel[];
  cvars: CvarModel[];
  cvarNames: Renamable[];
  /** The file's classes that have marked members and no marker, and so need a marked subclass. */
  dependent: { key: string; unlessExtended: Diagnostic }[];
  /** The keys of the classes, of any file, that this file's marked classes extend. */
  extended: string[];
  builds: Builds;
  initials: Initials;
}

export function scanFile(scanner: Scanner, { file, classes }: FileNodes): FileScan {
  const result: FileScan = {
    classes: [],
    unmarkedBases: [],
    cvars: [],
    cvarNames: [],
    dependent: [],
    extended: [],
    builds: [],
    initials: [],
  };
  const noteBases = (node: ts.Declaration): void => {
    result.extended.push(...lineageOf(scanner, node).layers.map((layer) => keyOf(layer.node)));
  };
  if (scanner.project.commentMarkers) refuseStrayTags(scanner, file, classes);
  for (const node of classes) {
    const header = headerOf(scanner, node);
    const hasMarkedMembers = membersOf(scanner, node).some(isMarked);
    for (const { model, names } of readCvars(scanner, node)) {
      result.cvars.push(model);
      if (names) result.cvarNames.push(names);
    }
    if (header) {
      noteBases(node);
      const ancestors = ancestorsOf(scanner.checker, declaredTypeOf(scanner.checker, node));
      for (const ancestor of ancestors) result.extended.push(keyOf(ancestor));
      if (header.kind) {
        const model = readMarkedClass(scanner, node, header, header.kind);
        result.classes.push(withEffects(scanner, node, model, result.builds));
        addInitials(scanner, result.classes.at(-1)!, result);
      }
    } else if (hasMarkedMembers && !isAbstractClass(node)) {
      result.dependent.push({ key: keyOf(node), unlessExtended: unmarkedOwner(scanner, node) });
    }
  }
  for (const { node, model } of scanner.project.package ? readUnmarkedBases(scanner, file) : []) {
    noteBases(node);
    result.unmarkedBases.push(withEffects(scanner, node, model));
  }
  return { ...result, extended: unique(result.extended) };
}

/** Identifies a class until its file is edited, and then all its subclasses are scanned again. */
function keyOf(node: ts.Node): string {
  return `${node.getSourceFile().fileName}:${node.pos}:${node.end}`;
}

/** The diagnostic for a forgotten class marker, which would silently leave fields unsaved. */
function unmarkedOwner(scanner: Scanner, node: ts.ClassLikeDeclaration): Diagnostic {
  const member = membersOf(scanner, node).find(isMarked)?.nodes[0].name;
  const abstract = isInJavaScript(node) ? "`@abstract`" : "`abstract`";
  return diagnose("unmarkedOwner", {
    site: siteOf(nameNodeOf(node)),
    message: `\`${declaredName(node)}\` has marked members, but neither it nor any subclass has a class marker`,
    remedy: ts.findAncestor(node, ts.isFunctionLike)
      ? `If it is a mixin, apply it to a marked class, or make it ${abstract} until then.`
      : `Add a kind, such as \`@component\`, or \`@struct\`. If it is only a base, make it ${abstract}.`,
    related: member && [{ site: siteOf(member), label: "marked here" }],
  });
}
