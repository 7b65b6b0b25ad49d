import { attempt } from "../../cache/disk.js";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { MODEL_FORMAT, type Model, type PackageModel } from "../../model/model.js";
import { displayPath } from "../../paths.js";
import type { Files } from "../program/files.js";
import type { Manifest } from "./manifest.js";

export type ShippedModel = Model & { package: PackageModel };

/** A value's required outline: a `typeof` result, a list of one outline, or an object of them. */
type Outline = string | [Outline] | { [key: string]: Outline };

const PACKAGE: Outline = { prefix: "string", bindings: "string", widgets: "string" };
const EXPORTED = { name: "string", export: { file: "string", name: "string" } };
const FIELD = { key: "string", was: ["string"], options: {}, callbacks: {} } satisfies Outline;
const INHERITED = {
  ...EXPORTED,
  retired: ["string"],
  bases: ["string"],
  fields: [{ ...FIELD, shape: { shape: "string" } }],
  buttons: [{ key: "string" }],
  objects: {},
} satisfies Outline;
const MODEL: Outline = {
  package: PACKAGE,
  uses: [PACKAGE],
  classes: [{ ...INHERITED, id: "string", kind: "string" }],
  unmarkedBases: [INHERITED],
  valueTypes: [{ ...EXPORTED, id: "string", stored: { shape: "string" } }],
  handWritten: [{ ...EXPORTED, id: "string" }],
  retired: ["string"],
  cvars: [{ ...FIELD, name: "string", shape: { shape: "string" } }],
  retiredCvars: ["string"],
};

export function readModel(
  files: Files,
  manifest: Manifest,
  file: string,
): ShippedModel | Diagnostic {
  const shown = displayPath(manifest.folder, file);
  const text = files.readFile(file);
  if (text === undefined) return unreadable(manifest, `${shown} is missing`);
  const model = attempt((): Partial<Model> | null => JSON.parse(text));
  if (model === undefined) return unreadable(manifest, `${shown} is not valid JSON`);
  const format: unknown = model?.reflectoryModel;
  if (typeof format === "number" && format > MODEL_FORMAT) {
    return diagnose("newerModel", {
      message: `The model of the package "${manifest.name}" has format ${format}, and this Reflectory reads format ${MODEL_FORMAT}`,
      remedy: `Update Reflectory, or install an older "${manifest.name}".`,
    });
  }
  if (format !== MODEL_FORMAT) return unreadable(manifest, `${shown} is not a model`);
  if (!model?.package) return unreadable(manifest, `${shown} was generated without "package"`);
  if (!fits({ unmarkedBases: [], cvars: [], retiredCvars: [], ...model }, MODEL)) {
    return unreadable(manifest, `${shown} is damaged`);
  }
  return model as ShippedModel;
}

export function unreadable(manifest: Manifest, reason: string): Diagnostic {
  return diagnose("unreadableModel", {
    message: `The model of the package "${manifest.name}" cannot be read: ${reason}`,
    remedy:
      'Reinstall the package. If it is yours, run `reflectory generate` in it with "package" set, name the model in its package.json, as in "reflectory": "./generated/model.json", and publish that file.',
  });
}

function fits(value: unknown, outline: Outline): boolean {
  if (typeof outline === "string") return typeof value === outline;
  if (Array.isArray(outline)) {
    return Array.isArray(value) && value.every((item) => fits(item, outline[0]));
  }
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(outline).every(([key, part]) => fits(Reflect.get(value, key), part));
}
