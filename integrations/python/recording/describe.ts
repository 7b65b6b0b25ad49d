import { idFault, siteOfLine, Stop } from "../../../generator/internal.js";
import { reason } from "../../../runtime/internal.js";
import { registry } from "../../../world/generated/index.js";
import { Interpreter, ScriptError, type Described } from "../interpreter.js";
import { methodName } from "../record.js";
import type { Script } from "./find.js";

export interface Extension extends Described {
  script: Script;
}

/** Names that would hide a member of the TypeScript class, or that JavaScript calls by itself. */
const TAKEN = /^(constructor|__proto__|then|afterLoad|onAttach|[gs]etParameters|toString|valueOf)$/;

function faultOf(
  { name, options, methods, parameters }: Described,
  earlier: Extension[],
): string | undefined {
  const fault = idFault(options.id);
  if (fault) return `cannot have the id ${JSON.stringify(options.id)}: ${fault}`;
  const rival = earlier.find((other) => other.name === name || other.options.id === options.id);
  if (rival) return `has the name or the id of \`${rival.name}\` in ${rival.script.location}`;
  const keys = parameters.map(({ key }) => key);
  const taken = [...keys, ...methods].find((member) => TAKEN.test(member));
  if (taken) return `cannot have a member \`${taken}\``;
  if (keys.includes("")) return "has a parameter with neither a key nor a description";
  const members = [...keys, ...methods.map(methodName)];
  const twice = members.find((member, index) => members.indexOf(member) !== index);
  return twice && `has two parameters or methods by the name \`${twice}\``;
}

function cannotLoad(error: unknown, script: Script, scripts: readonly Script[]): Stop {
  const raised = error instanceof ScriptError ? error : undefined;
  const at = scripts.find(({ location }) => location === raised?.location);
  const message = `The script \`${script.location}\` cannot be loaded: ${raised?.summary ?? reason(error)}`;
  const remedy = `${raised?.traceback ?? ""}\nIts classes stay as they were recorded, and no saved data has changed.`;
  return new Stop("RF820", message, remedy.trim(), siteOfLine(at ?? script, raised?.line ?? 1));
}

/**
 * Imports the scripts in an interpreter that has no world, and lists their extensions.
 * @throws {Stop}
 */
export async function describeScripts(scripts: readonly Script[]): Promise<Extension[]> {
  if (scripts.length === 0) return [];
  // Standard output is the command's, and may be data.
  const print = (line: string): void => void process.stderr.write(`${line}\n`);
  const around = { registry, isUsable: () => false, onInstance() {}, hasLeft: () => false };
  const streams = { stdout: print, stderr: print };
  const interpreter = await Interpreter.start(scripts, around, streams).catch((error) => {
    const message = "The scripts need recording, and Python cannot start";
    throw new Stop("RF820", message, `${reason(error)}.`);
  });
  const found: Extension[] = [];
  try {
    for (const script of scripts) {
      let classes: Described[];
      try {
        classes = interpreter.describe(script.name);
      } catch (error) {
        throw cannotLoad(error, script, scripts);
      }
      for (const each of classes) {
        const fault = faultOf(each, found);
        const site = siteOfLine(script, each.line);
        if (fault) throw new Stop("RF820", `\`${each.name}\` ${fault}`, "Choose another.", site);
        found.push({ ...each, script });
      }
    }
    return found;
  } finally {
    interpreter.close();
  }
}
