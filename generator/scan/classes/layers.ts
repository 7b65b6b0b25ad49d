import type { ts } from "@ts-morph/common";
import type { LayerModel } from "../../model/model.js";
import type { Scanner } from "../scanner.js";
import { declaredAt } from "../shapes/declared.js";
import { isAbstractClass } from "../syntax/javascript.js";
import type { Drafts } from "./drafts.js";
import { headerOf } from "./header.js";
import { lineageOf, type Layer } from "./lineage.js";

/** The id of a base whose own bindings have a table of its fields. */
function tableOwner(scanner: Scanner, { node, shipped }: Layer): string | undefined {
  const isBound = !shipped && scanner.own.has(node.getSourceFile()) && !isAbstractClass(node);
  return isBound ? headerOf(scanner, node)?.id : undefined;
}

/** Who states the hints of a class's fields. It gives nothing for a class that inherits no field. */
export function layersOf(
  scanner: Scanner,
  declaration: ts.Declaration,
  { stated }: Drafts,
): LayerModel[] | undefined {
  const layers = new Map<ts.Node, LayerModel>();
  for (const [layer, fields] of stated) {
    const { node } = layer;
    if (node === declaration || fields.length === 0) continue;
    const id = tableOwner(scanner, layer);
    if (id) for (const base of lineageOf(scanner, node).layers) layers.delete(base.node);
    layers.set(node, id ? { id } : { declared: declaredAt(scanner, node), fields });
  }
  if (layers.size === 0) return undefined;
  const [, fields = []] = [...stated].find(([{ node }]) => node === declaration) ?? [];
  return [...layers.values(), { declared: declaredAt(scanner, declaration), fields }];
}
