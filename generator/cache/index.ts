// What a run with no change needs. It loads no more than this, so keep it small.
export { readIfUntouched } from "./receipt.js";
export { Store } from "./store.js";
export { configFileOf } from "../config/location.js";
export { Runner } from "../generate.js";
export { count } from "../text.js";
