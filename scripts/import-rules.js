// What each part of the repository may import. A file follows the first rule whose `files` match it.
//
// `may` lists what it may import, and `types` what it may import with `import type` alone.
// A path from the repository's root starts with "/", and has no extension. "*" matches any text.
//
// The linter's part of the check is in .oxlintrc.json: no cycles at run time, no `/// <reference lib>`,
// and no `import { type A }`, which looks type-only here but still loads the module.

const GENERATOR = [
  "/generator/*",
  "node:*",
  "chokidar",
  "diff",
  "fastest-levenshtein",
  "get-east-asian-width",
  "handlebars",
  "jsonc-parser",
  "prettier",
  "tinypool",
];
const PACKAGE_BINDINGS = ["reflectory/codegen", "reflectory/*bindings", "reflectory/*widgets"];
const BINDINGS = ["/sample-game/*", ...PACKAGE_BINDINGS];
const SHARED = ["/generated/*.choice", "/generated/*.type", "/generated/*.hints"];
const INDEXES = ["/generated/index", "/generated/editor/index"];
const GAME_API = [
  "reflectory",
  "reflectory/cvars",
  "reflectory/world",
  "reflectory/editor",
  "reflectory/three",
  "reflectory/python",
];
const EDITOR = ["/editor/*", "/integrations/*", "/runtime/*", "/world/*"];
const LIT = ["lit", "lit/*"];
const THREE = ["three", "three/*"];

const RULES = [
  {
    files: ["/generator/scan/*"],
    may: [...GENERATOR, "ts-morph", "@ts-morph/common"],
    types: ["/runtime/*"],
  },
  { files: ["/generator/*"], may: GENERATOR, types: ["/runtime/*"] },

  { files: ["/runtime/*/generated/*"], may: ["/runtime/*", ...PACKAGE_BINDINGS] },
  { files: ["/runtime/*"], may: ["/runtime/*"] },

  { files: ["/world/generated/*"], may: ["/world/*", ...PACKAGE_BINDINGS] },
  { files: ["/world/*"], may: ["/world/*", "/runtime/*"] },

  // Only the indexes may lead back to a class's file: bundled, a cycle is a silent `undefined`.
  { files: INDEXES, may: [...BINDINGS, "/generated/*"] },
  { files: ["/generated/*"], may: [...BINDINGS, "/generated/*.bindings", ...SHARED] },
  {
    files: ["/sample-game/*"],
    may: ["/sample-game/*", ...INDEXES, ...GAME_API, ...THREE, "@dimforge/rapier3d-compat"],
  },

  {
    files: ["/editor/inspector/*"],
    may: ["/editor/inspector/*", "/runtime/*", ...LIT],
    types: ["/world/*"],
  },
  {
    files: ["/editor/app/*"],
    may: [
      ...EDITOR,
      "/project/merge/index",
      ...LIT,
      ...THREE,
      "dockview",
      "@xyflow/system",
      "@dagrejs/dagre",
    ],
  },
  {
    files: ["/editor/server/*"],
    may: [...EDITOR, "/generator/*", "/project/*", "node:*", "esbuild", "vite"],
  },

  {
    files: ["/integrations/vite/*"],
    may: [
      "/integrations/vite/*",
      "/project/*",
      "/runtime/*",
      "/generator/*",
      "node:*",
      "magic-string",
      "oxc-parser",
      "vite",
    ],
  },
  // The value types pull in none of the rest of the host.
  {
    files: ["/integrations/three/values/*"],
    may: ["/integrations/three/values/*", "/runtime/index", "three", ...PACKAGE_BINDINGS],
  },
  {
    files: ["/integrations/three/*"],
    may: ["/integrations/three/*", "/runtime/*", "/world/*", ...THREE],
  },
  {
    files: ["/integrations/limon/*"],
    may: ["/integrations/limon/*", "/runtime/*", "@rgrove/parse-xml"],
  },
  {
    files: ["/integrations/python/recording/*"],
    may: [
      "/integrations/python/*",
      "/project/*",
      "/generator/*",
      "/runtime/*",
      "/world/*",
      "node:*",
      "chokidar",
    ],
  },
  {
    files: ["/integrations/python/*"],
    may: ["/integrations/python/*", "/integrations/three/media/index", "/runtime/*", "/world/*"],
    types: ["pyodide", "pyodide/ffi"],
  },

  // The editor's page runs the merge, so only its reader of locks may need Node.
  { files: ["/project/merge/schema"], may: ["/project/merge/*", "/runtime/*", ...GENERATOR] },
  { files: ["/project/merge/*"], may: ["/project/merge/*", "/runtime/*", "/world/*"] },
  {
    files: ["/project/*"],
    may: [
      "/project/*",
      ...GENERATOR,
      "/runtime/*",
      "/world/*",
      "@ts-morph/common",
      "esbuild",
      "magic-string",
      "tinyglobby",
    ],
  },
  { files: ["/cli/*"], may: ["/cli/*", "/project/*", ...GENERATOR, ...EDITOR, "commander"] },
];

export const FOLDERS = [...new Set(RULES.map(({ files }) => files[0].split("/")[1]))];

const TYPE_ONLY = ["type-only", "type-import"];
const UNLISTED = "no rule in scripts/import-rules.js covers this file";
const listed = regexOf(RULES.flatMap(({ files }) => files));

/** The table above and the rule on entry modules, in dependency-cruiser's form. */
export const FORBIDDEN = [
  ...RULES.flatMap(({ files, may, types = [] }, index) => {
    const name = files.join(", ").slice(1);
    const earlier = RULES.slice(0, index).flatMap((rule) => rule.files);
    const from = { path: regexOf(files), pathNot: regexOf(earlier) };
    const dependencyTypesNot = may.includes("node:*") ? ["core"] : [];
    const banned = { pathNot: regexOf([...may, ...types]), dependencyTypesNot };
    const values = { path: regexOf(types), dependencyTypesNot: TYPE_ONLY };
    return [
      { name: `${name} may not import`, from, to: banned },
      { name: `${name} may only "import type" from`, from, to: values },
    ];
  }),
  {
    name: "another folder is entered through an index.ts or an internal.ts, and not through",
    // Each folder below editor/ and integrations/ counts as one of its own.
    from: { path: "^(editor/[^/]+|integrations/[^/]+|cli|generator|project|runtime|world)/" },
    to: { dependencyTypes: ["local"], pathNot: ["^$1/", "/(index|internal|codegen)\\.ts$"] },
  },
  { name: UNLISTED, from: { pathNot: listed }, to: {} },
  { name: UNLISTED, from: { pathNot: listed, orphan: true }, to: {} },
];

/** One regular expression for all the patterns. Without patterns, it matches nothing. */
function regexOf(patterns) {
  const choices = patterns
    .flatMap((each) => (each.startsWith("/") ? [each.slice(1)] : [each, `node_modules/${each}/*`]))
    .map((each) => each.replaceAll(".", "\\.").replaceAll("*", ".*"));
  return `^(${choices.join("|")})(|\\.[jt]s)$`;
}
