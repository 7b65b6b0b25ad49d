// The `inputs` and `outputs` options of a render stage's marker.
import type { ts } from "@ts-morph/common";
import type { Site } from "../../diagnostics/diagnostic.js";
import { diagnose } from "../../diagnostics/codes.js";
import type { Named, Renamable } from "../../check/sites.js";
import type { PortModel, PortsModel } from "../../model/model.js";
import { definedOnly } from "../collections.js";
import type { Scanner } from "../scanner.js";
import {
  INPUT_OPTIONS,
  namesIn,
  optionEntries,
  OUTPUT_OPTIONS,
  readOptions,
} from "../syntax/options.js";
import { nameNodeOf, siteOf } from "../syntax/site.js";
import { headerOf } from "./header.js";
import type { Layer } from "./lineage.js";

type Side = keyof PortsModel;

/** A port with where it is written. A package's has no sites of its own. */
interface Declared extends Renamable {
  model: PortModel;
  sites: Partial<Record<string, Site>>;
}

/** What the host declares in every shader, and the words of GLSL that one might take for a port. */
const TAKEN = new Set(
  `worldTime resolution cameraNear cameraFar vUv main shade luminance active buffer common filter flat half in input inout
  noperspective out output partition patch resource sample shared smooth texture uniform varying`.split(
    /\s+/,
  ),
);

function ownPorts(
  scanner: Scanner,
  node: ts.ClassLikeDeclaration,
  side: Side,
): Declared[] | undefined {
  const header = headerOf(scanner, node);
  if (!header?.options.values[side]) return undefined;
  const options = optionEntries(scanner, header.marking.options!, true);
  const { value } = options.findLast(({ name }) => name === side)!;
  const entries = new Map(optionEntries(scanner, value, false).map((entry) => [entry.name, entry]));
  return [...entries.values()].map(({ name, ...entry }) => {
    const table = (side === "inputs" ? INPUT_OPTIONS : OUTPUT_OPTIONS) as typeof OUTPUT_OPTIONS;
    const given = readOptions(scanner, entry.value, table);
    const { kind, format, scale } = given.values;
    const was = namesIn(given, "was");
    const former = was.length > 0 ? was.map((old) => old.name) : undefined;
    const model = { name, ...definedOnly({ kind, format, scale, was: former }) };
    return { name, site: siteOf(nameNodeOf(entry.node)), was, model, sites: given.sites };
  });
}

/** Each side as the most derived layer that states it has it. `fields` are the class's own and inherited. */
export function readPorts(
  scanner: Scanner,
  layers: Layer[],
  fields: Named[],
  retired: Named[],
  fallback: Site,
): PortsModel | undefined {
  const declared = (side: Side): Declared[] | undefined =>
    layers
      .map((layer) =>
        layer.shipped
          ? layer.shipped.ports?.[side]?.map((model) => {
              return { name: model.name, site: fallback, was: [], model, sites: {} };
            })
          : ownPorts(scanner, layer.node, side),
      )
      .findLast(Boolean);
  const [inputs, outputs] = [declared("inputs"), declared("outputs")];
  if (!inputs && !outputs) return undefined;

  const frame = { name: "frame", site: fallback, was: [], model: { name: "frame" }, sites: {} };
  checkPorts(scanner, inputs ?? [frame], outputs ?? [frame], fields, fallback);
  for (const [side, ports = []] of Object.entries({ inputs, outputs })) {
    const ofSide = retired.flatMap(({ name, site }) =>
      name.startsWith(`${side}.`) ? [{ name: name.slice(side.length + 1), site }] : [],
    );
    scanner.sites.scopes.push({ noun: side.slice(0, -1), names: ports, retired: ofSide });
  }
  const modelsOf = (ports?: Declared[]): PortModel[] | undefined =>
    ports?.map(({ model }) => model);
  return definedOnly({ inputs: modelsOf(inputs), outputs: modelsOf(outputs) });
}

function checkPorts(
  scanner: Scanner,
  inputs: Declared[],
  outputs: Declared[],
  fields: Named[],
  classSite: Site,
): void {
  const refuseName = ({ name, site }: Named, cause: string, other?: Named): unknown =>
    scanner.diagnostics.push(
      diagnose("invalidPortName", {
        message: `The port \`${name}\` ${cause}`,
        remedy: "Give it another name: a letter, and then letters, digits and single underscores.",
        site,
        related: other && [{ site: other.site, label: "has the name too" }],
      }),
    );
  const refuse = (site: Site, message: string, remedy: string): unknown =>
    scanner.diagnostics.push(diagnose("misfitPorts", { message, remedy, site }));

  const [depths, colors] = [true, false].map((isDepth) =>
    outputs.filter(({ model }) => (model.kind === "depth") === isDepth),
  ) as [Declared[], Declared[]];
  // The shader writes its first colour as `gl_FragColor`, and its depth as `gl_FragDepth`.
  const variables = [...inputs, ...colors.slice(1)];
  for (const port of [...inputs, ...outputs]) {
    const isVariable = variables.includes(port);
    const other = [...fields, ...variables].find(({ name }) => name === port.name);
    if (!/^(?!gl_|webgl_)[A-Za-z](_?[A-Za-z\d])*$/.test(port.name)) {
      refuseName(port, "has a name that a shader cannot use");
    } else if (isVariable && TAKEN.has(port.name)) {
      refuseName(port, "has a name that GLSL or the host has taken");
    } else if (isVariable && other !== port) {
      const what = fields.includes(other!) ? "a field" : "an input";
      refuseName(port, `and ${what} would be one variable of the shader`, other);
    }
  }

  if (outputs.length === 0) {
    refuse(
      classSite,
      "A stage without an output can never reach the screen",
      "Name one in `outputs`, or leave that option out.",
    );
  }
  for (const { name, site } of depths.slice(1)) {
    refuse(
      site,
      `\`${name}\` is a second depth output, and a stage has one depth buffer`,
      "Draw it in a stage of its own.",
    );
  }
  for (const { name, site } of colors.slice(4)) {
    refuse(
      site,
      `\`${name}\` is beyond the four colour outputs that WebGL 2 is sure to have`,
      "Draw it in a stage of its own.",
    );
  }
  for (const { name, site, sites, model } of outputs) {
    const { kind = "color", format, scale = 1 } = model;
    if (format && format.startsWith("depth") !== (kind === "depth")) {
      const remedy =
        kind === "depth"
          ? 'Use "depth24" or "depth32f".'
          : 'Add `kind: "depth"`, or use a format of colours.';
      refuse(
        sites["format"] ?? site,
        `The output \`${name}\` is of the kind "${kind}", which cannot have the format "${format}"`,
        remedy,
      );
    }
    const first = outputs[0]!;
    if (scale !== (first.model.scale ?? 1)) {
      refuse(
        sites["scale"] ?? site,
        `The outputs \`${first.name}\` and \`${name}\` are drawn together, but differ in scale`,
        "Give all the outputs of a stage one `scale`.",
      );
    }
  }
}
