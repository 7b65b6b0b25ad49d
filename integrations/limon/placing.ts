import type { Problem } from "../../runtime/index.js";
import { limonFaults } from "./faults.js";
import { problemOf, type LimonList, type LimonParameter } from "./model.js";
import { SITES } from "./sites.js";

interface Placed {
  /** The entries by their index in the list that the extension gets. There may be gaps. */
  entries: Map<number, LimonParameter>;
  /** A problem for each entry that gets no index. */
  misplaced: Problem[];
}

/** Puts a list's entries where Limon's loader for that site puts them. */
export function place(list: LimonList): Placed {
  const { placing, rejection } = SITES[list.site];
  if (placing === "key") {
    const loaded = list.parameters.slice(0, list.rejected[0]?.position);
    return { entries: new Map(loaded.entries()), misplaced: [] };
  }
  const misplaced: Problem[] = [];
  const assigned = new Map<number, LimonParameter>();
  const inserted: LimonParameter[] = [];
  for (const parameter of list.parameters) {
    const { index } = parameter;
    if (index < 0) {
      misplaced.push(problemOf(list, parameter, limonFaults.negativeIndex(index)));
    } else if (placing === "assign") {
      assigned.set(index, parameter);
    } else if (index <= inserted.length) {
      inserted.splice(index, 0, parameter);
    } else {
      const outcome = rejection === "entry" ? "Limon skips it" : "Limon may crash on the gap";
      const fault = limonFaults.indexGap(index, inserted.length, outcome);
      misplaced.push(problemOf(list, parameter, fault));
    }
  }
  return { entries: placing === "assign" ? assigned : new Map(inserted.entries()), misplaced };
}
