// The entry module for a run with no change. Such a run loads nothing else, so keep it small.
export { readIfUntouched } from "./run-record.js";
export { Store } from "./store.js";
export { configFileOf } from "../config/location.js";
export { generate, type RunOptions } from "../generate.js";
export { count } from "../text.js";
