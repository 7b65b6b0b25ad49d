// Lays out the API reference: for each export its declaration, its comment and a list of its members.
// The plugin's own layout gives each member and each overload several headings, and is thrice as long.
import { makeRecursiveVisitor, ReflectionKind, UnknownType } from "typedoc";
import { MarkdownTheme } from "typedoc-plugin-markdown";

export class ReferenceTheme extends MarkdownTheme {
  getRenderContext(page) {
    const context = super.getRenderContext(page);
    const { body } = context.partials;
    context.partials.body = (model, options) =>
      model.isProject()
        ? listOfEntries(context, model)
        : contents(context, model) + body(model, options);
    context.partials.members = (items) =>
      byName(items)
        .map((item) => section(context, item))
        .join("\n\n");
    return context;
  }
}

/** TypeDoc prints a method of an object type as `any`, unless it has a type as a property does. */
export function typeMethodsOfObjectTypes(project) {
  for (const method of project.getReflectionsByKind(ReflectionKind.Method)) {
    if (!method.parent.kindOf(ReflectionKind.TypeLiteral)) continue;
    method.type = new UnknownType(callOf(method.signatures[0], " =>"));
  }
}

export const isDecorator = (item) =>
  item.kindOf(ReflectionKind.Variable) && /^(Kind|Marker|NamingMarker)$/.test(item.type.name);

export const hasExample = (item) => commentsOf(item).some((comment) => comment.getTag("@example"));

/** The package's other declarations that an export's signatures and public members name. */
export function typesUsedBy(item) {
  const used = new Set();
  const visitor = makeRecursiveVisitor({
    reference: ({ reflection }) =>
      reflection?.parent?.kindOf(ReflectionKind.Module) && used.add(reflection),
    reflection: ({ declaration }) => visit(declaration),
  });
  function visit(each) {
    each.type?.visit(visitor);
    each.traverse((child) => void visit(child));
  }
  visit(item);
  used.delete(item);
  return [...used];
}

const signaturesOf = (item) => item.signatures ?? (item.getSignature ? [item.getSignature] : []);
const commentsOf = (item) => [item, ...signaturesOf(item)].flatMap(({ comment }) => comment ?? []);
const byName = (items) =>
  items.toSorted((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));

/** The router's anchors are numbered among the members too, which have no headings here. */
function linkTo(context, item) {
  const [page] = context.urlTo(item).split("#");
  const anchor = item.kindOf(ReflectionKind.Module) ? "" : `#${item.name.toLowerCase()}`;
  return `[\`${item.name}\`](${page}${anchor})`;
}

function listOfEntries(context, project) {
  const lines = project.children.map((module) => {
    const [summary] = context.helpers
      .getCommentParts(module.comment?.summary ?? [])
      .split(/(?<=\.)\s/);
    return `- ${linkTo(context, module)}: ${summary}`;
  });
  const codegen = "`reflectory/codegen` is left out, since only generated code imports it.";
  return `${lines.join("\n")}\n\n${codegen}`;
}

function contents(context, module) {
  const lines = module.groups.map(
    ({ title, children }) =>
      `- ${title}: ${byName(children)
        .map((item) => linkTo(context, item))
        .join(", ")}`,
  );
  return module.children.length > 1 ? `${lines.join("\n")}\n\n` : "";
}

function section(context, item) {
  const heading = `### ${item.name}`;
  if (item.isReference()) {
    return `${heading}\n\nThe same as ${linkTo(context, item.getTargetReflectionDeep())}.`;
  }
  const members = [
    ...(item.indexSignatures ?? []).map(
      ({ parameters: [key], type }) => `- \`[${key.name}: ${key.type}]: ${type}\``,
    ),
    ...(item.children ?? []).map((member) => memberLine(context, member)),
  ];
  const used = typesUsedBy(item).map((type) => linkTo(context, type));
  return [
    heading,
    `\`\`\`ts\n${declarationOf(item)}\n\`\`\``,
    ...paragraphs(context, item),
    members.filter(Boolean).join("\n"),
    used.length > 0 && `See ${used.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n\n")
    .replace(/<(ArrayBufferLike|Object3DEventMap)>/g, "");
}

function paragraphs(context, item) {
  const text = (parts) => context.helpers.getCommentParts(parts).trim();
  const all = commentsOf(item).flatMap(({ summary, blockTags }) => [
    text(summary),
    ...blockTags.map(({ tag, content }) => {
      if (tag === "@throws") return `Throws a \`ReflectError\` ${text(content)}`;
      return tag === "@example" ? `Example:\n\n${asBlock(text(content))}` : "";
    }),
  ]);
  return [...new Set(all)].filter(Boolean);
}

/** An example with decorators is written as code spans, one a line: docs/contributing.md says why. */
function asBlock(example) {
  return example.startsWith("``` ")
    ? `\`\`\`ts\n${example.replace(/^``` | ```$/gm, "")}\n\`\`\``
    : example;
}

function declarationOf(item) {
  const name = item.name + typeParametersOf(item);
  const isClass = item.kindOf(ReflectionKind.Class);
  const heritage = isClass && item.extendedTypes ? ` extends ${item.extendedTypes}` : "";
  if (item.signatures && item.kindOf(ReflectionKind.Function)) {
    return item.signatures.map((each) => `function ${item.name}${callOf(each)};`).join("\n");
  }
  if (item.kindOf(ReflectionKind.Variable)) return `const ${name}: ${item.type};`;
  if (item.kindOf(ReflectionKind.TypeAlias)) return `type ${name} = ${item.type ?? "{ … }"}`;
  const keyword = isClass ? "class" : "interface";
  return `${item.flags.isAbstract ? "abstract " : ""}${keyword} ${name}${heritage}`;
}

function typeParametersOf({ typeParameters = [] }) {
  const names = typeParameters.map(({ name, type }) => (type ? `${name} extends ${type}` : name));
  return names.length > 0 ? `<${names.join(", ")}>` : "";
}

function callOf(signature, arrow = ":") {
  const parameters = (signature.parameters ?? []).map(({ name, flags, defaultValue, type }) => {
    const label = name.replace("__namedParameters", "options").replace(/^_/, "");
    return `${flags.isRest ? "..." : ""}${label}${flags.isOptional || defaultValue ? "?" : ""}: ${type}`;
  });
  return `${typeParametersOf(signature)}(${parameters.join(", ")})${arrow} ${signature.type}`;
}

function memberLine(context, member) {
  const { name, flags, type, defaultValue, signatures, getSignature, setSignature } = member;
  const isReadonly = flags.isReadonly || (getSignature && !setSignature);
  const label = `${flags.isStatic ? "static " : ""}${isReadonly ? "readonly " : ""}${name}${flags.isOptional ? "?" : ""}`;
  const initial = defaultValue && defaultValue !== "..." ? ` = ${defaultValue}` : "";
  let forms = signatures?.map((each) => label + callOf(each)) ?? [
    `${label}: ${type ?? getSignature.type}${initial}`,
  ];
  if (member.kindOf(ReflectionKind.Constructor)) {
    if (!signatures?.[0].parameters?.length) return "";
    forms = forms.map((form) =>
      form.replace(/^constructor(.*): .*?$/, `new ${member.parent.name}$1`),
    );
  }
  const code = forms.map(
    (form) => `\`\` ${flags.isOptional ? form.replace(/ \| undefined$/, "") : form} \`\``,
  );
  const words = paragraphs(context, member).join("\n\n").replaceAll("\n", "\n  ");
  return `- ${code.join(", ")}${words && `\\\n  ${words}`}`;
}
