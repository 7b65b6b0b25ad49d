import { ts } from "@ts-morph/common";
import { declarationsIn } from "../classes/members.js";
import { forEachNode } from "../incremental/uses.js";
import { report, type Scanner } from "../scanner.js";
import { builtInTagsIn, isClassTag, siteOfTag } from "./comment-markers.js";
import { commentsOf, isDocComment } from "./comments.js";

/** Reports the comment markers that are on neither a class nor a member of one. */
export function refuseStrayTags(
  scanner: Scanner,
  file: ts.SourceFile,
  classes: ts.ClassLikeDeclaration[],
): void {
  const owners = classes.flatMap((node) => [node, ...declarationsIn(scanner, node)]);
  const seen = new Set(owners.flatMap(commentsOf).map(({ pos }) => pos));
  const check = (start: number, next: ts.Node | undefined): void => {
    const ranges = [ts.getTrailingCommentRanges, ts.getLeadingCommentRanges].flatMap(
      (rangesAt) => rangesAt(file.text, start) ?? [],
    );
    for (const { pos, end } of ranges) {
      const comment = { pos, text: file.text.slice(pos, end) };
      if (seen.has(pos) || !isDocComment(comment)) continue;
      seen.add(pos);
      for (const tag of builtInTagsIn(comment)) {
        if (isClassTag(tag) && next && isFunction(next)) continue;
        report(scanner, "misplacedMarker", siteOfTag(file, tag), {
          message: `\`@${tag.name}\` is on neither a class nor a member of one`,
          remedy: isClassTag(tag)
            ? "Put the comment right above `export class`."
            : "Put the comment right above a field or a method. In JavaScript it may also be above a `this.name = …` at the top level of the constructor.",
        });
      }
    }
  };
  const nodes: ts.Node[] = [];
  forEachNode(file, (node) => void (node !== file && !ts.isJsxText(node) && nodes.push(node)));
  for (const node of nodes) check(node.pos, node);
  // A comment at the end of a block is before no node.
  for (const node of nodes) check(node.end, undefined);
}

/** Documentation tools put `@component` on the functions of user interface libraries. */
function isFunction(node: ts.Node): boolean {
  const [variable] = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
  return ts.isFunctionLike(variable?.initializer ?? node);
}
