// A value as source code would state it, before any file's names, quotes and layout are known.
import type { ChoiceMember, ChoiceShape } from "../../generator/internal.js";
import type { Named } from "./sources.js";

export type Scalar = string | number | bigint | boolean | null | undefined;

export type Code =
  | { kind: "literal"; value: Scalar; isHex?: true }
  | { kind: "member"; choice: ChoiceShape; member: ChoiceMember }
  | FlagsCode
  | { kind: "list"; items: Code[] }
  | { kind: "object"; entries: Entry[] }
  | NewCode
  // Its `content` tells it from others of its kind.
  | { kind: "unwritable"; what: string; content: unknown };

export interface FlagsCode {
  kind: "flags";
  choice: ChoiceShape;
  members: ChoiceMember[];
  mask: number;
}

export interface Entry {
  key: string;
  /** The member's name, where the key is an enum's value. */
  savedAs?: string | undefined;
  value: Code;
}

export interface NewCode {
  kind: "new";
  /** A global's name, or a class that has to be imported. */
  type: string | Named;
  /** Lists of arguments that all give the value, the preferred one first. */
  forms: Code[][];
  /** What the arguments are when they are left out, if that is known. */
  defaults?: Code[];
}

export function literal(value: Scalar): Code {
  return { kind: "literal", value };
}

/** Why a change cannot be written. The message is a sentence without a final stop. */
export class CannotKeep extends Error {
  constructor(
    message: string,
    readonly remedy: string = "Set the value by hand.",
  ) {
    super(message);
  }
}
