import type { Registry } from "../../runtime/bindings/registry.js";
import { reason, ReflectError, type Problem } from "../../runtime/error.js";
import { buildObjects } from "../../runtime/load/load-document.js";
import { migrate } from "../../runtime/load/migrate.js";
import type { Resolve } from "../../runtime/load/table.js";
import type { ContentFile } from "./files.js";
import type { Finding } from "./problems.js";

export interface OpenFile extends ContentFile {
  /** Its `document` has been through the migrations, and this is the game's view of it. */
  root: object;
}

export interface Opened {
  /** The files whose migrations ran, also those that then fail to load. */
  migrated: ContentFile[];
  opened: OpenFile[];
  findings: Finding[];
}

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof ReflectError ? error.problems : [{ path: "", message: reason(error) }];
}

/** A blank object of the right class does for one in another file: only the reference is judged. */
function resolverFor(registry: Registry, files: readonly ContentFile[]): Resolve {
  const types = new Map(
    files.flatMap(({ document: { document, objects } }) =>
      document === undefined
        ? []
        : objects.map((row) => [JSON.stringify([document, row.$id]), row.$type] as const),
    ),
  );
  const made = new Map<string, object | undefined>();
  return ({ document, id }) => {
    const key = JSON.stringify([document, id]);
    if (!made.has(key)) made.set(key, registry.find(types.get(key) ?? "")?.create?.());
    return made.get(key);
  };
}

/**
 * Loads each file as the game would, but for `afterLoad`: that may need a running game, and what it
 * changes must not find its way into the files.
 */
export function openAll(registry: Registry, files: readonly ContentFile[]): Opened {
  const resolve = resolverFor(registry, files);
  const migrated: ContentFile[] = [];
  const opened: OpenFile[] = [];
  const findings: Finding[] = [];
  for (const file of files) {
    const warnings: Problem[] = [];
    try {
      const document = migrate(registry, file.document);
      migrated.push({ ...file, document });
      const [root] = buildObjects(registry, document, {
        resolve,
        onWarning: (warning) => warnings.push(warning),
      });
      opened.push({ ...file, document, root: root as object });
      findings.push({ source: file, problems: warnings, severity: "warning" });
    } catch (error) {
      findings.push({ source: file, problems: problemsOf(error), severity: "error" });
    }
  }
  return { migrated, opened, findings };
}
