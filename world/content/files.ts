import {
  checkDocument,
  defineRegistry,
  decodeText,
  faultOf,
  isDocument,
  memo,
  parseBinary,
  parseJson,
  problemAt,
  refuse,
  segmentsOf,
  type DocumentData,
} from "../../runtime/internal.js";
import { ReflectError, type Problem, type Registry } from "../../runtime/index.js";
import { registry as builtIn } from "../generated/index.js";
import { contentFaults } from "./faults.js";
import { ENTITY } from "./instance.js";

/** A content folder: the text or bytes of each file, by its path. */
export type ContentFiles = Readonly<Record<string, string | Uint8Array>>;

const composed = /* @__PURE__ */ new WeakMap<Registry, Registry>();

/** A project that never imports `reflectory/world` can have scenes all the same. */
export function withWorld(registry: Registry): Registry {
  if (registry.find(ENTITY)) return registry;
  const uses = [registry, builtIn];
  return memo(composed, registry, () => defineRegistry({ contract: 3, uses, bindings: () => [] }));
}

/** A document that does not say its name has that of its file. */
export function nameOf(file: string, { document }: DocumentData): string {
  return document ?? file.replace(/^.*[/\\]/, "").replace(/(?<=.)\.[^.]*$/, "");
}

/** Problems with their document, or their file, in front of their paths. */
export function within(place: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) =>
    problemAt({ name: place, inside: segmentsOf(problem) }, faultOf(problem)),
  );
}

export function isBinary(content: string | Uint8Array | undefined): boolean {
  return typeof content === "object" && String.fromCharCode(...content.subarray(0, 4)) === "RFLB";
}

/** Text in another encoding would load with its accents replaced, and be saved that way. */
function checkEncoding(bytes: Uint8Array, text: string): void {
  const replaced = text.indexOf("\uFFFD");
  if (replaced < 0) return;
  try {
    decodeText(bytes, { fatal: true });
  } catch {
    const line = text.slice(0, replaced).split("\n").length;
    refuse({ line }, contentFaults.unknownEncoding);
  }
}

/** Bytes are a binary document, the text of a JSON file, or else an asset. */
function documentIn(file: string, content: string | Uint8Array): DocumentData | undefined {
  const isText = typeof content === "string";
  if (!isText && isBinary(content)) return parseBinary(content);
  if (!isText && !/\.jsonc?$/i.test(file)) return undefined;
  const text = isText ? content : decodeText(content);
  const data = parseJson(text);
  if (!isDocument(data)) return undefined;
  if (!isText) checkEncoding(content, text);
  return checkDocument(data);
}

/**
 * The documents by name, with their files. JSON of other kinds is passed over.
 * @throws {ReflectError} with the problems of every file.
 */
export function readFiles(files: ContentFiles): Map<string, [file: string, DocumentData]> {
  const documents = new Map<string, [string, DocumentData]>();
  const problems: Problem[] = [];
  for (const file of Object.keys(files).sort()) {
    try {
      const document = documentIn(file, files[file]!);
      if (!document) continue;
      const name = nameOf(file, document);
      const [other] = documents.get(name) ?? [];
      if (other === undefined) documents.set(name, [file, document]);
      else problems.push(problemAt(file, contentFaults.sameDocumentName(name, other)));
    } catch (error) {
      if (!(error instanceof ReflectError)) throw error;
      problems.push(...within(file, error.problems));
    }
  }
  if (problems.length > 0) throw new ReflectError(problems);
  return documents;
}
