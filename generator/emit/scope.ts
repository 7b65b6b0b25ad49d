import path from "node:path";
import type { ExportModel } from "../model/model.js";
import { TYPED_ARRAYS } from "../model/shape.js";
import type { FirstImport, ImportExtension, Language } from "../project.js";
import { compareText, isIdentifier } from "../text.js";
import { FEATURES } from "./features.js";
import { literal } from "./syntax.js";

export interface EmitOptions {
  /** The folder that the model's paths are relative to. */
  root: string;
  out: string;
  language: Language;
  importExtension: ImportExtension;
  /** Set for bindings that a command makes in memory. Those for samples only load, and have no widgets. */
  purpose?: Purpose;
}

export type Purpose = "content" | "samples";

export const CODEGEN = "reflectory/codegen";

const CODEGEN_VALUES = [
  ...FEATURES,
  "defineRegistry",
  "defineClass",
  "defineObject",
  "defineRows",
  "defineUnion",
  "describe",
  "enumeration",
  "literals",
  "hasOwn",
  "held",
  "inherit",
  "inPlace",
  "joinWidgets",
  "lazyUnion",
  "objectRows",
  "variantRows",
  "withItems",
  "refusingFrozen",
  "writable",
] as const;

const CODEGEN_TYPES = ["Binding", "ClassRows", "Registry", "Widgets"] as const;

/** Few files have these, so others leave the names to the user's classes. */
const RARE_NAMES = [
  "Choice",
  "Codec",
  "Hints",
  "Union",
  "OneOf",
  "defineOneOf",
  "memberWidgets",
  "ValueWidgets",
  "CvarField",
  "cvarField",
  "History",
  "defineHistory",
  "pastMember",
  "MigrationStep",
  "withPorts",
] as const;

const TEMPLATE_NAMES =
  "$fields add binding c context fields from p r registry saved self stored to ui v w widgets _";

const KEYWORDS =
  "arguments await break case catch class const continue debugger default delete do else enum " +
  "eval export exports extends false finally for function globalThis if implements import in " +
  "instanceof interface let module new null package private protected public require return " +
  "static super switch this throw true try typeof undefined var void while with yield";

const RESERVED = new Set<string>([
  ...CODEGEN_VALUES,
  ...CODEGEN_TYPES,
  ...Object.keys(TYPED_ARRAYS),
  ...`${TEMPLATE_NAMES} ${KEYWORDS}`.split(" "),
]);

/** Whether generated code itself may need this name. */
export function isReserved(name: string): boolean {
  return RESERVED.has(name);
}

/** `DoorAction` as `doorAction`, and `ui.health-bar` as `uiHealthBar`. */
export function camelCase(text: string): string {
  const joined = text.replace(/[^\p{ID_Continue}$]+(.?)/gu, (_, next: string) =>
    next.toUpperCase(),
  );
  return joined.replace(/^\p{Lu}+(?!\p{Ll})|^\p{Lu}/u, (start) => start.toLowerCase());
}

/** The top-level names and the imports of one generated file. */
export class Scope {
  readonly #taken = new Set<string>(RESERVED);
  /** By module, then by exported name, the local name. */
  readonly #imports = new Map<string, Map<string, string>>();
  readonly #firstImports: string[] = [];

  /** `file` is relative to the output folder. */
  constructor(
    readonly file: string,
    private readonly options: EmitOptions,
  ) {}

  get language(): Language {
    return this.options.language;
  }

  get isInMemory(): boolean {
    return this.options.purpose !== undefined;
  }

  /**
   * The name of a class's table of fields. Beside `fields`, a command's bundler would rename each
   * migration's parameter, and errors would speak of a `fields5` that nobody wrote.
   */
  get table(): string {
    return this.isInMemory ? "$fields" : "fields";
  }

  /** A new name: the first of `wanted` that is free, or else the last of them with a number. */
  declare(...wanted: string[]): string {
    const names = wanted.map((each) =>
      isIdentifier(each) ? each : `_${each.replace(/\P{ID_Continue}/gu, "")}`,
    );
    const base = names.find((each) => !this.#taken.has(each)) ?? names.at(-1)!;
    let name = base;
    for (let count = 2; this.#taken.has(name); count++) name = `${base}${count}`;
    this.#taken.add(name);
    return name;
  }

  codegen(
    name: (typeof CODEGEN_VALUES | typeof CODEGEN_TYPES | typeof RARE_NAMES)[number],
  ): string {
    this.#taken.add(name);
    // JavaScript names a type in the comment that uses it.
    if (this.language === "ts" || !isTypeName(name)) this.#namesFrom(CODEGEN).set(name, name);
    return name;
  }

  import(specifier: string, name: string, ...wanted: string[]): string {
    const names = this.#namesFrom(specifier);
    if (!names.has(name)) names.set(name, this.declare(...wanted));
    return names.get(name)!;
  }

  /** Imports from the user's source. */
  importSource({ file, name }: ExportModel, wanted: string): string {
    const specifier = this.#specifier(path.resolve(this.options.root, file));
    return this.import(specifier, name, wanted, `${wanted}Type`);
  }

  /** Imports from another generated file. */
  importOutput(file: string, name: string, ...wanted: string[]): string {
    return this.import(this.#specifier(path.resolve(this.options.out, file)), name, ...wanted);
  }

  /** Imports the registry under that name, which is reserved for it. */
  importRegistry(file: string): void {
    this.#namesFrom(this.#specifier(path.resolve(this.options.out, file))).set(
      "registry",
      "registry",
    );
  }

  /** Imports a module for no name, ahead of all that have one. Formatters leave such imports in order. */
  importFirst(first: FirstImport): void {
    const [specifier, why] =
      "file" in first
        ? [
            this.#specifier(path.resolve(this.options.root, first.file)),
            "Where the game enters an import cycle",
          ]
        : [first.package, `It sets the global ${first.global}`];
    this.#firstImports.push(`import ${literal(specifier)}; // ${why}.`);
  }

  /** Packages first, then files, each in code-unit order. */
  importLines(): string[] {
    const isFile = (specifier: string): number => Number(specifier.startsWith("."));
    const named = [...this.#imports]
      .sort(([a], [b]) => isFile(a) - isFile(b) || compareText(a, b))
      .map(([specifier, names]) => importLine(specifier, names));
    return [...this.#firstImports, ...named];
  }

  #namesFrom(specifier: string): Map<string, string> {
    if (!this.#imports.has(specifier)) this.#imports.set(specifier, new Map());
    return this.#imports.get(specifier)!;
  }

  #specifier(target: string): string {
    const folder = path.dirname(path.resolve(this.options.out, this.file));
    const relative = path.relative(folder, target).split(path.sep).join("/");
    const specifier = relative.startsWith("../") ? relative : `./${relative}`;
    const { importExtension } = this.options;
    if (importExtension === ".ts") return specifier;
    // No resolver finds an .mts or .cts file without an extension.
    const stem = importExtension === "" ? specifier.replace(/\.[jt]sx?$/, "") : specifier;
    return stem === specifier ? specifier.replace(/\.([cm]?)tsx?$/, ".$1js") : stem;
  }
}

function isTypeName(codegenExport: string): boolean {
  return /^[A-Z]/.test(codegenExport);
}

function importLine(specifier: string, names: Map<string, string>): string {
  const isType = (name: string): boolean => specifier === CODEGEN && isTypeName(name);
  const named = [...names]
    .filter(([name]) => name !== "default")
    .sort(([a], [b]) => Number(isType(a)) - Number(isType(b)) || compareText(a, b));
  const onlyTypes = named.length > 0 && named.every(([name]) => isType(name));
  const items = named.map(([name, local]) => {
    if (isType(name)) return onlyTypes ? name : `type ${name}`;
    return name === local ? name : `${isIdentifier(name) ? name : literal(name)} as ${local}`;
  });
  const clauses = [names.get("default"), items.length > 0 && `{ ${items.join(", ")} }`];
  const clause = clauses.filter(Boolean).join(", ");
  return `import ${onlyTypes ? "type " : ""}${clause} from ${literal(specifier)};`;
}
