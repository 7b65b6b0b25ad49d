// An index for running migration steps alone. It needs no generated file, and only the modules that have steps.
import path from "node:path";
import type { Model } from "../../generator/index.js";
import type { SoundProject } from "../../generator/internal.js";
import {
  defineClass,
  describe,
  type Class,
  type ClassBinding,
  type FieldSpec,
} from "../../runtime/internal.js";
import { CODEGEN } from "./shared-runtime.js";

const quote = JSON.stringify;

/** Bindings that have each class's names and versions, and can neither save nor load. `stepped` is by id. */
export function outlinesOf(model: Model, stepped: Map<string, () => Class>): ClassBinding[] {
  return model.classes.map(({ id, kind, was, version, retired, bases, construct, fields }) => {
    const specs = fields.map((field): [string, FieldSpec] => [
      field.key,
      {
        was: field.was,
        shape: field.shape.shape === "optional" ? ["optional", ["untyped"]] : ["untyped"],
      },
    ]);
    const concrete = { create: () => ({}), fields: describe(Object.fromEntries(specs)) };
    const type = stepped.get(id) ?? (() => Object);
    const spec = { id, kind, was, version, retired, bases, class: type };
    return defineClass({ ...spec, ...(construct !== "abstract" && concrete) });
  });
}

/** The text of that index. Its registry has the outlines of the game's classes, and no history of them. */
export function stepsIndex({ project, model, firstImports }: SoundProject): string {
  const fileOf = (file: string): string => quote(path.resolve(project.root, file));
  const lines = firstImports.registry.flatMap((first) =>
    "file" in first ? `import ${fileOf(first.file)};` : [],
  );
  const take = (name: string, from: string): string => {
    const local = `$${lines.length}`;
    lines.push(`import { ${quote(name)} as ${local} } from ${from};`);
    return local;
  };
  const uses = model.uses.map(({ bindings }) => take("registry", quote(bindings)));
  const handWritten = model.handWritten.map(({ export: { name, file } }) =>
    take(name, fileOf(file)),
  );
  const stepped = model.classes
    .filter(({ version }) => version > 1)
    .map(({ id, export: { name, file } }) => `[${quote(id)}, () => ${take(name, fileOf(file))}]`);
  return `${lines.join("\n")}
export const registry = ${CODEGEN}.createRegistry({
  contract: 1,
  uses: [${uses.join(", ")}],
  retired: ${quote(model.retired)},
  bindings: () => [...${CODEGEN}.outlines(new Map([${stepped.join(",\n")}])), ${handWritten.join(", ")}],
});`;
}
