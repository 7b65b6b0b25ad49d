import type { Named } from "../../check/sites.js";
import type { Site } from "../../diagnostics/diagnostic.js";
import type { Scanner } from "../scanner.js";
import { namesIn } from "../syntax/options.js";
import { headerOf } from "./header.js";
import type { Layer } from "./lineage.js";

export interface MarkedLayer {
  id: string;
  name: string;
  kind: string | undefined;
  layer: Layer;
}

/** The marked classes of an inheritance chain, base first. */
export function markedIn(scanner: Scanner, layers: Layer[]): MarkedLayer[] {
  const marked = layers.flatMap((layer): MarkedLayer[] => {
    if (!layer.shipped) {
      const header = headerOf(scanner, layer.node);
      return header ? [{ id: header.id, name: header.name, kind: header.kind, layer }] : [];
    }
    const { shipped } = layer;
    const ids = "id" in shipped ? [...shipped.bases, shipped.id] : shipped.bases;
    const known = scanner.packages.all().flatMap(({ model }) => model.classes);
    return ids.map((id) => {
      const { name = id, kind } = known.find((type) => type.id === id) ?? {};
      return { id, name, kind, layer };
    });
  });
  return marked.filter(({ id }, index) => marked.findIndex((other) => other.id === id) === index);
}

/** The request type of the most derived layer that declares one. */
export function requestTypeIn(scanner: Scanner, layers: Layer[]): string | undefined {
  const declared = layers.map((layer) => {
    if (layer.shipped) return layer.shipped.requestType;
    return headerOf(scanner, layer.node)?.options.values.requestType;
  });
  return declared.findLast(Boolean);
}

/** The retired field names of all layers. A package's have no site, and take `fallback`. */
export function retiredIn(scanner: Scanner, layers: Layer[], fallback: Site): Named[] {
  return layers.flatMap((layer) => {
    if (layer.shipped) return layer.shipped.retired.map((name) => ({ name, site: fallback }));
    const header = headerOf(scanner, layer.node);
    return header ? namesIn(header.options, "retired") : [];
  });
}
