export { valueNameOf } from "./host.js";
export { Interpreter, ScriptError, type Described, type Source } from "./interpreter.js";
export { HOOKS, methodName, RECORD_FORMAT } from "./record.js";
