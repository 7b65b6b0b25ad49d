import type { Choice } from "../bindings/choice.js";
import type { FieldHints } from "../options.js";

/** The value of a cvar. */
export type CvarValue = string | number | boolean;

/** The type of a cvar. */
export type CvarType = "string" | "int" | "float" | "boolean" | "choice";

/** What is known of a cvar besides its name, type and default. */
export interface CvarDetails extends FieldHints {
  help?: string;
  was?: readonly string[];
  showIf?: () => unknown;
  enableIf?: () => unknown;
  validate?: () => unknown;
  onChange?: () => unknown;
}

/** A static field with the `@cvar` marker. */
export interface CvarField {
  name: string;
  owner: object;
  key: string;
  type: Exclude<CvarType, "choice"> | Choice;
  details: CvarDetails;
}

export function cvarField(
  name: string,
  owner: object,
  key: string,
  type: CvarField["type"],
  details: CvarDetails = {},
): CvarField {
  return { name, owner, key, type, details };
}
