import { expect } from "vitest";
import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import type { Model, ObjectModel } from "../../generator/model/model.js";
import { byShape, type Shape } from "../../generator/model/shape.js";
import type { Project } from "../../generator/project.js";
import { scan } from "../../generator/scan/index.js";
import { createProject, type Files, type TestProject } from "../support/project.js";

export const IMPORTS = `import {
  actor, button, component, defineHandWrittenType, defineKind, defineValueType, persistent, struct,
  Color, Curve, Transform, TriggerRef, Vec2, Vec3, Volume,
  type Asset, type Float32, type Int, type Migrations,
} from "reflectory";`.replace(/\s+/g, " ");

export function scanProject(game: TestProject, settings: Partial<Project> = {}) {
  const root = settings.root ?? game.root;
  const scanned = scan({
    root,
    tsconfig: `${root}/tsconfig.json`,
    out: `${root}/generated`,
    content: `${root}/content`,
    lock: `${root}/reflectory.lock.json`,
    retired: [],
    commentMarkers: false,
    language: "ts",
    ...settings,
  });
  return { ...scanned, text: renderDiagnostics(scanned.diagnostics, { root }) };
}

/** The model of sources that must have no fault. */
export function modelOf(sources: Files | string | TestProject, settings: Partial<Project> = {}) {
  const { model, text } = scanProject(projectOf(sources), settings);
  expect(text).toBe("");
  expect(JSON.parse(JSON.stringify(model))).toStrictEqual(model);
  return model;
}

/** Each fault as its code and message, in order of position. */
export function faultsOf(sources: Files | string | TestProject, settings: Partial<Project> = {}) {
  return scanProject(projectOf(sources), settings)
    .diagnostics.toSorted((a, b) => (a.site?.line ?? 0) - (b.site?.line ?? 0))
    .map(({ code, message }) => `${code} ${message}`);
}

/** The codes reported on each line that ends in a comment, beside the codes that the comment lists. */
export function codesByLine(source: string, files: Files = {}) {
  const { diagnostics } = scanProject(createProject({ ...files, "game.ts": IMPORTS + source }));
  const lines = source.split("\n").map((line, index) => {
    const codes = diagnostics.filter(
      ({ site }) => site?.file.endsWith("game.ts") && site.line === index + 1,
    );
    const listed = codes
      .map(({ code }) => code)
      .toSorted()
      .join(" ");
    return line.replace(/ \/\/ RF[\dRF ]+$/, "") + (listed && ` // ${listed}`);
  });
  const elsewhere = diagnostics.filter(({ site }) => !site?.file.endsWith("game.ts"));
  return [...lines, ...elsewhere.map(({ code, message }) => `${code} ${message}`)].join("\n");
}

function projectOf(sources: Files | string | TestProject) {
  if (typeof sources === "string") return createProject({ "game.ts": IMPORTS + sources });
  return typeof sources.root === "string"
    ? (sources as TestProject)
    : createProject(sources as Files);
}

export function classIn(model: Model, id: string) {
  const found = model.classes.find((type) => type.id === id);
  if (!found) throw new Error(`The model has no class ${id}`);
  return found;
}

export function fieldIn(model: Model, id: string, key: string) {
  const found = classIn(model, id).fields.find((field) => field.key === key);
  if (!found) throw new Error(`${id} has no field ${key}`);
  return found;
}

/** A class's fields in order, each as `key: shape`. */
export function fieldsOf(model: Model, id: string) {
  const { fields, objects } = classIn(model, id);
  return fields.map(({ key, shape }) => `${key}: ${spell(shape, objects)}`);
}

/** A shape in a short notation, with object types written out until they recur. */
export function spell(
  shape: Shape,
  objects: Record<string, ObjectModel>,
  open: string[] = [],
): string {
  const of = (part: Shape) => spell(part, objects, open);
  const object = (name: string) => {
    if (open.includes(name)) return name;
    const properties = objects[name]!.properties.map(({ key, savedAs, optional, shape: part }) => {
      const head = `${key}${savedAs ? ` as ${savedAs}` : ""}${optional ? "?" : ""}`;
      return `${head}: ${spell(part, objects, [...open, name])}`;
    });
    return `{${properties.join(", ")}}`;
  };
  return byShape<string, []>(
    {
      scalar: ({ type }) => type,
      asset: ({ assetType }) => `asset ${assetType}`,
      choice: ({ savedBy, members }) =>
        members
          .map(({ name, value }) =>
            savedBy === "name" ? `${name}=${value}` : JSON.stringify(value).replaceAll('"', "'"),
          )
          .join("|"),
      flags: (it) => `flags<${of(it.of)}>`,
      oneOf: ({ members }) => `one of ${members.map(of).join(", ")}`,
      optional: (it) =>
        `${of(it.of)}${it.null ? " or null" : ""}${it.undefined ? " or undefined" : ""}`,
      list: (it) => `${it.container}<${of(it.of)}>`,
      tuple: ({ items, labels, required, rest }) =>
        `[${items.map((item, at) => `${labels ? `${labels[at]}: ` : ""}${at === rest ? "..." : at < required ? "" : "?"}${of(item)}`).join(", ")}]`,
      map: (it) => `${it.container}<${of(it.key)}, ${of(it.of)}>`,
      object: ({ name }) => object(name),
      union: ({ tag, variants }) => `by ${tag} ${variants.map(object).join(" | ")}`,
      struct: ({ types }) => `struct ${types.join("|")}`,
      reference: ({ types }) => `ref ${types.join("|")}`,
      value: ({ type }) => `value ${type}`,
      untyped: () => "untyped",
    },
    shape,
  );
}
