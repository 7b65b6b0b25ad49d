// The TypeScript class that stands in for a Python class. Its objects hold the parameters, so they
// are saved, copied and edited with no interpreter. Its methods call their world's interpreter.
import { refuse, type Fields } from "../../runtime/internal.js";
import type { Parameter } from "../../runtime/index.js";
import { openListeners } from "../../world/internal.js";
import { pythonFaults } from "./faults.js";
import {
  methodName,
  PYTHON_CLASS,
  RECORD_FORMAT,
  type ClassRecord,
  type PythonClass,
  type ScriptRecord,
} from "./record.js";
import { Session } from "./session.js";

export interface PythonExtension {
  getParameters(): Parameter[];
  setParameters(parameters: Parameter[]): void;
}

function baseOf(type: PythonClass): new () => PythonExtension {
  class Extension implements PythonExtension {
    constructor() {
      this.setParameters(type.parameters());
    }

    getParameters(): Parameter[] {
      Session.of(this)?.sync(this);
      const vector = type.parameters();
      for (const entry of vector) {
        const value = (this as unknown as Fields)[entry.key];
        entry.isSet = value !== undefined;
        if (entry.isSet) entry.value = value;
      }
      return vector;
    }

    setParameters(parameters: Parameter[]): void {
      for (const { key, value, isSet } of parameters) {
        (this as unknown as Fields)[key] = isSet ? value : undefined;
      }
    }

    /** A class that has no `on_attach` must still start the interpreter when it is spawned. */
    onAttach(...given: unknown[]): void {
      Session.forCall(this, given)?.prepare(type);
    }
  }
  for (const method of type.methods) {
    const value = function (this: object, ...given: unknown[]): unknown {
      const session =
        Session.forCall(this, given) ?? refuse([type.name, method], pythonFaults.scriptInNoWorld);
      return session.call(this, type, method, given);
    };
    const property = { value, writable: true, configurable: true };
    Object.defineProperty(Extension.prototype, methodName(method), property);
  }
  Object.defineProperty(Extension.prototype, PYTHON_CLASS, { value: type });
  return Extension;
}

/**
 * Makes the base classes of recorded Python classes. Only the module that `reflectory python`
 * writes calls it.
 * @example
 * ```ts
 * const recorded = recordedScripts(1, {});
 * ```
 */
export function recordedScripts(
  format: number,
  scripts: Record<string, ScriptRecord>,
): (record: ClassRecord) => new () => PythonExtension {
  if (format > RECORD_FORMAT) {
    refuse("", pythonFaults.newerScriptRecord);
  }
  openListeners.add(Session.open);
  return (record) => baseOf({ ...record, scripts });
}
