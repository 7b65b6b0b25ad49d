import { ts } from "@ts-morph/common";

/** A comment beside a declaration. */
export interface Comment {
  pos: number;
  end: number;
  text: string;
  /** Whether it ends the line of the member before, and so may have been meant for that one. */
  isAmbiguous: boolean;
}

export function isDocComment({ text }: Pick<Comment, "text">): boolean {
  return text.startsWith("/**");
}

/**
 * The comments before a declaration, its modifiers and its name. They are read from the text, since
 * the compiler attaches none that shares a line with the token before it.
 */
export function commentsOf(node: ts.Node): Comment[] {
  const { text } = node.getSourceFile();
  const name = ts.getNameOfDeclaration(node as ts.Declaration);
  const parts = [node, ...((node as ts.HasModifiers).modifiers ?? []), name];
  return [...new Set(parts.flatMap((part) => part?.pos ?? []))].flatMap((start) => {
    const sameLine = start === 0 ? [] : (ts.getTrailingCommentRanges(text, start) ?? []);
    return [...sameLine, ...(ts.getLeadingCommentRanges(text, start) ?? [])].map((range) => ({
      pos: range.pos,
      end: range.end,
      text: text.slice(range.pos, range.end),
      isAmbiguous: start === node.pos && sameLine.includes(range) && endsSiblingsLine(node, range),
    }));
  });
}

function endsSiblingsLine(node: ts.Node, comment: ts.CommentRange): boolean {
  const { text } = node.getSourceFile();
  const isFirst = "{(".includes(text.charAt(node.pos - 1));
  return !isFirst && /[\r\n]/.test(text.slice(comment.end, node.getStart()));
}

/** Where the code of a tag, which is parsed as a file of its own, stands in the user's file. */
export interface TagOrigin {
  /** The declaration that the comment is on. Names in the tag are looked up from there. */
  owner: ts.Node;
  offset: number;
}

const origins = new WeakMap<ts.SourceFile, TagOrigin>();

/** Parses a tag such as `@persistent({ min: 0 })` as the decorator that it spells. */
export function parseTag(code: string, origin: TagOrigin): ts.SourceFile {
  const file = ts.createSourceFile("tag.ts", `${code}\nclass _ {}`, ts.ScriptTarget.Latest, true);
  origins.set(file, origin);
  return file;
}

/** The origin of a node parsed from a tag, or `undefined` for a node of a real file. */
export function tagOriginOf(node: ts.Node): TagOrigin | undefined {
  return origins.get(node.getSourceFile());
}
