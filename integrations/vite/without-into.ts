// A bundler cannot drop the code of an option that no call passes. So a module whose calls plainly lack
// `into` imports a function that lacks it too, and the bundler drops that code if no module is left that needs it.
import { fileURLToPath } from "node:url";
import MagicString from "magic-string";
import type * as ESTree from "oxc-parser";
import { normalizePath, type Plugin } from "vite";
import { collectNodes } from "./strip/nodes.js";
import { nameOf, parseSource, unwrap } from "./strip/syntax.js";

const WITHOUT_INTO = new Map([
  ["fromJson", "loadJson"],
  ["fromBinary", "loadBinary"],
]);
const WORTH_PARSING = /from(?:Json|Binary)/;

const runtimeFile = (name: string): string =>
  normalizePath(fileURLToPath(new URL(`../../runtime/${name}.js`, import.meta.url)));

export function withoutIntoPlugin(): Plugin {
  return {
    name: "reflectory:without-into",
    apply: "build",
    // By then, TypeScript and the scripts of components are JavaScript.
    enforce: "post",
    transform: {
      filter: { code: WORTH_PARSING },
      async handler(text, id) {
        // Vite before 6.3 ignores the filter.
        const edits = WORTH_PARSING.test(text) && importWithoutInto(text, runtimeFile("internal"));
        if (!edits) return undefined;
        // A library or a server build may leave the package out, and another copy may be another version.
        const found = await this.resolve("reflectory", id);
        if (found?.external || found?.id !== runtimeFile("index")) return undefined;
        return { code: edits.toString(), map: edits.generateMap({ hires: "boundary" }) };
      },
    },
  };
}

/** The edits that import from `internal` each load function that never gets `into`, if there is one. */
function importWithoutInto(text: string, internal: string): MagicString | undefined {
  const program = parseSource("module.js", text)?.program;
  if (!program) return undefined;
  const { uses, calls } = collectNodes(program);
  const harmless = new Set(calls.filter(lacksInto).map(({ callee }) => unwrap(callee)));
  const needed = new Set([...uses].flatMap(([use, name]) => (harmless.has(use) ? [] : name)));
  const edits = new MagicString(text);
  for (const statement of program.body) {
    if (statement.type !== "ImportDeclaration" || statement.source.value !== "reflectory") continue;
    const standIns = statement.specifiers.map(
      (each) => !needed.has(each.local.name) && WITHOUT_INTO.get(importedName(each)),
    );
    if (!standIns.some(Boolean)) continue;
    const imports = statement.specifiers.map(({ type, local, start, end }, at) => {
      const written = standIns[at] ? `${standIns[at]} as ${local.name}` : text.slice(start, end);
      const clause = type === "ImportSpecifier" ? `{ ${written} }` : written;
      return `import ${clause} from ${JSON.stringify(standIns[at] ? internal : "reflectory")};`;
    });
    edits.overwrite(statement.start, statement.end, imports.join(" "));
  }
  return edits.hasChanged() ? edits : undefined;
}

function importedName(specifier: ESTree.ImportDeclarationSpecifier): string {
  return specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "";
}

/** Whether a call has no options, or writes each of them out and has no `into` among them. */
function lacksInto({ arguments: given }: ESTree.CallExpression): boolean {
  if (given.length > 3 || given.some(({ type }) => type === "SpreadElement")) return false;
  const options = given[2] && unwrap(given[2]);
  if (options?.type !== "ObjectExpression") return !options;
  return options.properties.every(
    (each) =>
      each.type === "Property" &&
      !each.computed &&
      !["into", "__proto__"].includes(nameOf(each.key)),
  );
}
