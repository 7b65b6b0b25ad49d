import { ts } from "ts-morph";
import type { ClassModel, UnmarkedBaseModel } from "../model/model.js";
import { headerOf } from "./classes/header.js";
import { ancestorsOf, declaredTypeOf } from "./classes/instances.js";
import { lineageOf } from "./classes/lineage.js";
import { readMarkedClass } from "./classes/marked-class.js";
import { isMarked, membersOf } from "./classes/members.js";
import { readUnmarkedBases } from "./classes/unmarked-bases.js";
import { report, type Scanner } from "./scanner.js";
import type { Survey } from "./survey.js";
import { nameNodeOf, siteOf } from "./syntax/site.js";
import { declaredName, hasModifier } from "./syntax/symbols.js";

/** The classes of one file. They depend on the declarations that they name, and on no other file. */
export interface FileScan {
  classes: ClassModel[];
  unmarkedBases: UnmarkedBaseModel[];
  /** The file's classes that have marked members and no marker, and so need a marked subclass. */
  dependent: ts.ClassLikeDeclaration[];
  /** The classes, of any file, that this file's marked classes extend. */
  extended: ts.Node[];
}

export function scanFile(scanner: Scanner, { file, classes }: Survey): FileScan {
  const result: FileScan = { classes: [], unmarkedBases: [], dependent: [], extended: [] };
  const noteBases = (node: ts.Declaration): void => {
    result.extended.push(...lineageOf(scanner, node).layers.map((layer) => layer.node));
  };
  for (const node of classes) {
    const header = headerOf(scanner, node);
    const hasMarkedMembers = membersOf(scanner, node).some(isMarked);
    if (header) {
      noteBases(node);
      result.extended.push(...ancestorsOf(scanner.checker, declaredTypeOf(scanner.checker, node)));
      if (header.kind) result.classes.push(readMarkedClass(scanner, node, header, header.kind));
    } else if (hasMarkedMembers && !hasModifier(node, ts.ModifierFlags.Abstract)) {
      result.dependent.push(node);
    }
  }
  for (const { node, model } of scanner.project.package ? readUnmarkedBases(scanner, file) : []) {
    noteBases(node);
    result.unmarkedBases.push(model);
  }
  return result;
}

/** A forgotten class marker would otherwise leave its fields unsaved without a word. */
export function checkDependents(scanner: Scanner, scans: FileScan[]): void {
  const extended = new Set(scans.flatMap((scan) => scan.extended));
  for (const node of scans.flatMap((scan) => scan.dependent)) {
    if (extended.has(node)) continue;
    const name = declaredName(node);
    const member = membersOf(scanner, node).find(isMarked)?.nodes[0].name;
    report(scanner, "unmarkedOwner", nameNodeOf(node), {
      message: `\`${name}\` has marked members, but neither it nor any subclass has a class marker`,
      remedy: ts.findAncestor(node, ts.isFunctionLike)
        ? "If it is a mixin, apply it to a marked class, or make it `abstract` until then."
        : "Add a kind, such as `@component`, or `@struct`. If it is only a base, make it `abstract`.",
      related: member && [{ site: siteOf(member), label: "marked here" }],
    });
  }
}
