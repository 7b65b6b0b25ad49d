import type { Cvar, Cvars } from "../../../runtime/cvars/index.js";

export interface Candidate {
  text: string;
  /** Shown beside the text. */
  value?: string;
  help?: string | undefined;
}

export interface Completion {
  /** The offset of the word that a candidate replaces. */
  start: number;
  candidates: Candidate[];
}

const COMMANDS: Candidate[] = [
  { text: "clear", help: "Empties the console" },
  { text: "cvarlist", help: "Lists the cvars" },
  { text: "help", help: "Describes a cvar, or the commands" },
  { text: "reset", help: "Goes back to the default" },
  { text: "set", help: "Sets a cvar, and makes it if there is none" },
  { text: "toggle", help: "Goes to the next value" },
];

const TAKES_NAME = /^(?:set[asu]?|toggle|reset|help|cvarlist)$/i;

/** Completions for the last word of `text`: those that start with it, or else that contain it. */
export function complete(cvars: Cvars, text: string): Completion {
  const words = text
    .slice(text.lastIndexOf(";") + 1)
    .replace(/^\s*[/\\]?/, "")
    .split(/\s+/);
  const word = words.pop()!;
  const all = candidatesAfter(cvars, words);
  const place = ({ text: own }: Candidate): number => own.toLowerCase().indexOf(word.toLowerCase());
  const starting = all.filter((each) => place(each) === 0);
  const candidates = starting.length > 0 ? starting : all.filter((each) => place(each) > 0);
  return { start: text.length - word.length, candidates };
}

/** The longest common prefix of the candidates, in the first candidate's case. */
export function commonPrefix([first, ...others]: Candidate[]): string {
  let start = first?.text ?? "";
  for (const { text } of others) {
    while (!text.toLowerCase().startsWith(start.toLowerCase())) start = start.slice(0, -1);
  }
  return start;
}

function candidatesAfter(cvars: Cvars, words: string[]): Candidate[] {
  const names = (): Candidate[] =>
    cvars
      .list()
      .filter(({ hints }) => !hints.hidden)
      .map((cvar) => ({ text: cvar.name, value: cvar.asString(), help: cvar.help }));
  const [first, second] = words;
  if (first === undefined) return [...names(), ...COMMANDS];
  if (!TAKES_NAME.test(first)) return words.length === 1 ? valuesOf(cvars.get(first)) : [];
  if (second === undefined || /^reset$/i.test(first)) return names();
  const takesValue = /^toggle$/i.test(first) || (/^set/i.test(first) && words.length === 2);
  return takesValue ? valuesOf(cvars.get(second)) : [];
}

/** A choice's options, or else the cvar's current value, ready to be edited. */
function valuesOf(cvar: Cvar | undefined): Candidate[] {
  if (!cvar) return [];
  const now = cvar.asString();
  const texts = cvar.options ?? (cvar.type === "boolean" ? ["0", "1"] : [now]);
  return texts.map((text) => ({
    text: /^[\p{L}\d_.+-]+$/u.test(text) ? text : /["“”]/.test(text) ? `~${text}` : `"${text}"`,
    ...(text === now && { value: "now", help: cvar.help }),
  }));
}
