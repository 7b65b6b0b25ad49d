// Markers as tags in doc comments: `/** @persistent({ min: 0 }) */`. Each is parsed into a decorator,
// so the rest of the scan treats both forms alike.
import { ts } from "@ts-morph/common";
import { distance } from "fastest-levenshtein";
import type { MarkerName } from "../../../runtime/internal.js";
import type { Site } from "../../diagnostics/diagnostic.js";
import { memo } from "../collections.js";
import { forEachNode } from "../incremental/uses.js";
import { report, type Scanner } from "../scanner.js";
import { commentsOf, isDocComment, parseTag, type Comment } from "./comments.js";
import { isClassRole, meaningOf, withArguments, type Marking, type Meaning } from "./markers.js";
import { messageOf, siteBetween } from "./site.js";
import { initializerOf, targetOf } from "./symbols.js";

/** The role of each of the runtime's markers, which a comment names without an import. */
const ROLES = new Map(
  Object.entries({
    persistent: "persistent",
    button: "button",
    cvar: "cvar",
    struct: "struct",
    component: "kind:component",
    material: "kind:material",
    postProcess: "kind:postProcess",
    trigger: "kind:trigger",
    actor: "kind:actor",
    playerExtension: "kind:playerExtension",
    cameraRig: "kind:cameraRig",
    renderMethod: "kind:renderMethod",
    definition: "kind:definition",
  } satisfies Record<MarkerName, string>),
);

/** A code span or fence, in which nothing is a tag, or else a tag with its name. */
const TAG = /```[^]*?```|`[^`\r\n]*`|(?<=\s)@([\p{ID_Continue}$]+)(?![\p{ID_Continue}$/-]|\.\w)/gu;
const OPENS_CALL = /^(?:\(|[ \t]+\((?=\s*["'{]))/;
const ENDS_TAG = /^[ \t.]*(?:[\r\n@]|$)/;
const BARE_OPTIONS = /^[ \t]+(?:\{(?!@)|\w+[ \t]*=|\w+:[ \t]*["'\d[-])/;

/** A tag that names a marker. Its positions are in the file. */
interface Tag {
  name: string;
  pos: number;
  /** The rest of the comment, from after the name. */
  rest: string;
  startsLine: boolean;
}

/** The markers in a declaration's doc comments, if the project has comment markers. */
export function commentMarkingsOf(scanner: Scanner, node: ts.Node): Marking[] {
  if (!scanner.project.commentMarkers || node.getSourceFile().isDeclarationFile) return [];
  return memo(scanner.commentMarkings, node, () =>
    commentsOf(node).flatMap((comment) => readComment(scanner, node, comment)),
  );
}

/** The tags of the runtime's markers in a doc comment, whatever it is on. */
export function builtInTagsIn(comment: Pick<Comment, "pos" | "text">): Tag[] {
  return tagsIn(comment).filter((tag) => ROLES.has(tag.name) && isIntended(tag));
}

export function isClassTag({ name }: Tag): boolean {
  return isClassRole(ROLES.get(name)!);
}

export function siteOfTag(file: ts.SourceFile, { pos, name }: Tag): Site {
  return siteBetween(file, pos, pos + name.length + 1);
}

function tagsIn({ pos, text }: Pick<Comment, "pos" | "text">): Tag[] {
  // The comment's own punctuation becomes spaces, which keeps every position.
  const blanked = text.replace(/^\/[/*]\**|\*+\/$|(?<=[\r\n][ \t]*)\*(?!\/)/g, (marks) =>
    " ".repeat(marks.length),
  );
  return [...blanked.matchAll(TAG)].flatMap(({ 0: whole, 1: name, index }) => {
    if (name === undefined) return [];
    const startsLine = /(?:^|[\r\n])[ \t]*$/.test(blanked.slice(0, index));
    return { name, pos: pos + index, rest: blanked.slice(index + whole.length), startsLine };
  });
}

/** Whether a tag is meant as one. In "unlike a @component, it has no id" it is part of a sentence. */
function isIntended({ rest, startsLine }: Tag): boolean {
  return startsLine || OPENS_CALL.test(rest) || ENDS_TAG.test(rest) || BARE_OPTIONS.test(rest);
}

function readComment(scanner: Scanner, owner: ts.Node, comment: Comment): Marking[] {
  const file = owner.getSourceFile();
  const markings: Marking[] = [];
  let readUpTo = 0;
  for (const tag of tagsIn(comment)) {
    // A tag within the options of another is text in a string.
    if (tag.pos < readUpTo || !isIntended(tag)) continue;
    const meaning = meaningOfTag(scanner, owner, tag.name);
    if (!isDocComment(comment)) {
      if (!meaning || !tag.startsLine) continue;
      report(scanner, "idleMarker", siteOfTag(file, tag), {
        message: `\`@${tag.name}\` marks nothing, since this is not a doc comment`,
        remedy: `Write \`/** @${tag.name} */\`, with two stars, or remove it.`,
      });
    } else if (!meaning) {
      refuseMisspelled(scanner, file, tag);
    } else if (comment.isAmbiguous) {
      report(scanner, "misplacedMarker", siteOfTag(file, tag), {
        message: `This \`@${tag.name}\` could belong to what is before it or to what is after`,
        remedy: "Put the comment on a line of its own, above what it marks.",
      });
    } else {
      const node = decoratorOf(scanner, owner, tag);
      readUpTo = tag.pos + node.end;
      const call = ts.isCallExpression(node.expression) && node.expression;
      markings.push({ ...(call ? withArguments(meaning, call) : meaning), node });
      if (call && call.arguments.some(namesConstant)) scanner.reach.needsAll = true;
    }
  }
  return markings;
}

/** A tag is a built-in marker, a constant in scope that holds a marker, or the id of a project's kind. */
function meaningOfTag(scanner: Scanner, owner: ts.Node, name: string): Meaning | undefined {
  const role = ROLES.get(name);
  if (role) return { role };
  const meaning = meaningInScope(scanner, owner, name) ?? scanner.kinds.get(name);
  // A kind may be named like a tag of JSDoc's, such as `@event` on a method.
  return meaning && isClassRole(meaning.role) === ts.isClassLike(owner) ? meaning : undefined;
}

function meaningInScope(scanner: Scanner, owner: ts.Node, name: string): Meaning | undefined {
  const symbol = scanner.checker.resolveName(name, owner, ts.SymbolFlags.Value, true);
  if (!symbol) return undefined;
  scanner.reach.needsAll = true;
  const declaration = targetOf(scanner.checker, symbol)?.valueDeclaration;
  if (!declaration || !ts.isVariableDeclaration(declaration)) return undefined;
  // Diagnostics about a constant that turns out not to be a marker are dropped.
  const quiet = { ...scanner, diagnostics: [] };
  const meaning = meaningOf(quiet, initializerOf(declaration) ?? declaration.name, owner);
  return meaning?.role === "unknown" ? undefined : meaning;
}

/** Reports a misspelled tag, which would otherwise silently leave a field unsaved. */
function refuseMisspelled(scanner: Scanner, file: ts.SourceFile, tag: Tag): void {
  const written = tag.name.toLowerCase();
  const meant = [...ROLES.keys()].find((name) => {
    if (name === "persistent" && written.startsWith("persist")) return true;
    return distance(written, name.toLowerCase()) <= (name.length > 8 ? 2 : 0);
  });
  if (!meant) return;
  report(scanner, "unresolvedMarker", siteOfTag(file, tag), {
    message: `\`@${tag.name}\` is not a marker`,
    remedy: `Did you mean \`@${meant}\`?`,
  });
}

/** The tag with its arguments. Where those do not parse, they are reported and left out. */
function decoratorOf(scanner: Scanner, owner: ts.Node, tag: Tag): ts.Decorator {
  const { name, rest } = tag;
  const parse = (end: number): ts.SourceFile =>
    parseTag(`@${name}${rest.slice(0, end)}`, { owner, offset: tag.pos });
  const decoratorIn = ({ statements }: ts.SourceFile): ts.Decorator =>
    ts.getDecorators(statements[0] as ts.ClassDeclaration)![0]!;
  const remedy = `Write it as the decorator is written: \`@${name}(${name === "cvar" ? '"r_fov", ' : ""}{ label: "Name" })\`.`;

  if (OPENS_CALL.test(rest)) {
    // Prose may follow, and a string may hold a parenthesis, so each one is tried as the end.
    let error: ts.Diagnostic | undefined;
    for (const { index } of rest.matchAll(/\)/g)) {
      const parsed = parse(index + 1);
      [error] = scanner.program.getSyntacticDiagnostics(parsed);
      if (!error) return decoratorIn(parsed);
    }
    const message = `The options of \`@${name}\` do not parse: ${error ? messageOf(error) : "')' expected"}`;
    report(scanner, "syntaxError", siteOfTag(owner.getSourceFile(), tag), { message, remedy });
  } else if (BARE_OPTIONS.test(rest)) {
    const message = `The options of \`@${name}\` are not in parentheses`;
    report(scanner, "syntaxError", siteOfTag(owner.getSourceFile(), tag), { message, remedy });
  }
  return decoratorIn(parse(0));
}

/** Whether a marker's argument names anything. The incremental scan's summaries do not read comments. */
function namesConstant(argument: ts.Node): boolean {
  let found = false;
  forEachNode(argument, (node) => {
    const isKey = ts.isPropertyAssignment(node.parent) && node.parent.name === node;
    found ||= ts.isIdentifier(node) && !isKey;
  });
  return found;
}
