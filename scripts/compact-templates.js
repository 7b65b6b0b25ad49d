// Takes the layout out of the inspector's `css` and `html` templates, which a game's minifier leaves alone.
import ts from "typescript";

const COMPACT = new Map([
  [
    "css",
    (text) =>
      text
        .replace(/\/\*.*?\*\//gs, "")
        .replace(/\n\s*/g, " ")
        .replace(/("[^"]*")| ?([{};,>]) ?|(:) /g, "$1$2$3")
        .replaceAll(";}", "}"),
  ],
  ["html", (text) => text.replace(/\n\s*>/g, ">").replace(/\n\s*/g, " ")],
]);

/** A transformer for the compiler's `emit`. */
export function compactTemplates(context) {
  const { factory } = context;
  const visit = (node) => {
    const visited = ts.visitEachChild(node, visit, context);
    const compact = ts.isTaggedTemplateExpression(node) && COMPACT.get(node.tag.text);
    if (!compact) return visited;
    const part = ({ kind, text, rawText }) =>
      factory.createTemplateLiteralLikeNode(kind, compact(text), compact(rawText));
    const { tag, template } = visited;
    const compacted = ts.isTemplateExpression(template)
      ? factory.createTemplateExpression(
          part(template.head),
          template.templateSpans.map(({ expression, literal }) =>
            factory.createTemplateSpan(expression, part(literal)),
          ),
        )
      : part(template);
    return factory.updateTaggedTemplateExpression(visited, tag, undefined, compacted);
  };
  return (file) => (file.fileName.includes("/editor/inspector/") ? visit(file) : file);
}
