import { Link } from "../data/data.js";
import type { Versions } from "../data/document.js";
import type { Supply } from "./cursor.js";

/** The supply of live data, whose references are their targets. */
export const LIVE: Supply = {
  resolve: (data) => (data instanceof Link ? data.target : undefined),
  keep: (data) => data,
  versions: (data) => data.$versions as Versions | undefined,
};
