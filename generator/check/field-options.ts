import { diagnose } from "../diagnostics/codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { FieldModel } from "../model/model.js";
import type { Shape } from "../model/shape.js";
import { holdsNumbers, holdsReference } from "./contents.js";
import type { FieldSites, Scanned } from "./sites.js";

const NUMERIC = ["min", "max", "softMin", "softMax", "step"] as const;

/** Each pair's first may not exceed its second. */
const ORDERED = [
  ["min", "max"],
  ["softMin", "softMax"],
  ["min", "softMin"],
  ["softMin", "max"],
  ["min", "softMax"],
  ["softMax", "max"],
] as const;

export function* checkFieldOptions(scanned: Scanned): Iterable<Diagnostic> {
  const { model, sites, packageValueTypes } = scanned;
  const valueTypes = [...packageValueTypes, ...model.valueTypes];
  const storedById = new Map(valueTypes.map((type) => [type.id, type.stored]));
  const fields = [...model.classes, ...(model.unmarkedBases ?? [])].flatMap((type) => [
    ...type.fields,
    ...(type.openFields ?? []),
  ]);
  for (const field of [...fields, ...(model.cvars ?? [])]) {
    const own = sites.fields.get(field);
    if (!own) continue;
    yield* checkLimits(field, own);
    if (own.typed && "shape" in field) yield* checkFit(field, own, storedById);
  }
}

function* checkLimits(
  { key, options }: Pick<FieldModel, "key" | "options">,
  sites: FieldSites,
): Iterable<Diagnostic> {
  for (const [lower, upper] of ORDERED) {
    const [low, high] = [options[lower], options[upper]];
    const [lowSite, highSite] = [sites.options[lower], sites.options[upper]];
    if (low === undefined || high === undefined || low <= high || !(lowSite ?? highSite)) continue;
    const swapped = lower.startsWith("soft") === upper.startsWith("soft");
    yield diagnose("contraryLimits", {
      message: `\`${key}\` has a \`${lower}\` of ${low}, which is above its \`${upper}\` of ${high}`,
      remedy: swapped
        ? "Swap the two, or correct one of them."
        : "Keep the slider's range, `softMin` to `softMax`, within `min` and `max`.",
      site: lowSite ?? highSite,
      related: lowSite && highSite && [{ site: highSite, label: `\`${upper}\` is ${high}` }],
    });
    // One wrong limit breaks several pairs.
    break;
  }
  if (options.step !== undefined && options.step <= 0) {
    yield diagnose("invalidStep", {
      message: `\`${key}\` has a \`step\` of ${options.step}`,
      remedy: "Give a step above zero, or leave it out for no snapping.",
      site: sites.options["step"],
    });
  }
}

function* checkFit(
  { key, options, shape }: Pick<FieldModel, "key" | "options" | "shape">,
  sites: FieldSites,
  storedById: ReadonlyMap<string, Shape>,
): Iterable<Diagnostic> {
  const given = NUMERIC.filter((name) => options[name] !== undefined && sites.options[name]);
  if (given[0] && !holdsNumbers(shape, storedById)) {
    const names = given.map((name) => `\`${name}\``).join(" and ");
    yield diagnose("limitWithoutNumbers", {
      message: `\`${key}\` has no number for ${names} to apply to`,
      remedy:
        "Remove the option. A struct's numbers take limits on the struct's own fields, and any other rule goes in a `validate` method.",
      site: sites.options[given[0]],
      label: "applies to numbers, and to lists, maps and vectors of them",
    });
  }
  if (options.inline && sites.options["inline"] && !holdsReference(shape)) {
    yield diagnose("inlineWithoutReference", {
      message: `\`${key}\` is \`inline\`, but holds no reference`,
      remedy:
        "Remove `inline`: a field always owns its values. To own a reference inside an object type, make that type a `@struct` and put `inline` on its field.",
      site: sites.options["inline"],
      label: "applies to classes with a kind, and to lists and maps of them",
    });
  }
}
