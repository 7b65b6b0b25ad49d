// What each part of the repository may import. A file follows the first rule whose `files` match it.
//
// `may` lists what it may import, and `types` what it may import with `import type` alone.
// A path from the repository's root starts with "/", and has no extension. "*" matches any text.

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

export const RULES = [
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

  // Class files never import each other: bundled, a cycle between them is a silent `undefined`.
  { files: INDEXES, may: [...BINDINGS, "/generated/*"] },
  { files: ["/generated/*"], may: BINDINGS },
  {
    files: ["/sample-game/*"],
    may: ["/sample-game/*", ...INDEXES, ...GAME_API, ...THREE, "@dimforge/rapier3d-compat"],
  },

  {
    files: ["/editor/inspector/*"],
    may: ["/editor/inspector/*", "/runtime/*", ...LIT],
    types: ["/world/*"],
  },
  { files: ["/editor/app/*"], may: [...EDITOR, ...LIT, ...THREE, "dockview"] },
  { files: ["/editor/server/*"], may: [...EDITOR, "/generator/*", "/project/*", "node:*", "vite"] },

  {
    files: ["/integrations/vite/*"],
    may: [
      "/integrations/vite/*",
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
    ],
  },
  { files: ["/cli/*"], may: ["/cli/*", "/project/*", ...GENERATOR, ...EDITOR, "commander"] },
];
