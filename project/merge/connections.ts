// A pipeline's connection has an id that says which input it is for, so two branches may add the same one.
import type { DataObject } from "../../runtime/internal.js";
import { mapThree, SIDES, sideToTake, type Side, type Three } from "./three.js";

/**
 * Of two sides that changed one connection, the side whose connection holds. There is none if each chose
 * another source. A source is a stage with its output, and one that was only written out from the chain
 * gives way to one that was chosen.
 */
export function sideOfConnection(three: Three<DataObject | undefined>): Side | undefined {
  const chosen = SIDES.filter((side) => three[side]?.fromChain !== true);
  if (chosen.length === 1 && (!three.base || three.base.fromChain)) return chosen[0];
  return sideToTake(mapThree(three, (row) => row && [row.from ?? null, row.output ?? ""]));
}
