// What the parameters of `create` and `afterLoad` say about a load's context.
import { ts } from "@ts-morph/common";
import { requiredArguments } from "../syntax/symbols.js";

const { TypeFlags } = ts;
const CONTEXT_NAME = /^_?(?:context|ctx|scene|engine|game|world|stage|app)$/;

function typesAt(call: ts.Signature, index: number): ts.Type[] {
  const type = call.getTypeParameterAtPosition(index);
  return type.isUnion() ? type.types : [type];
}

export function takesObject(call: ts.Signature, index: number): boolean {
  const objects = TypeFlags.StructuredOrInstantiable | TypeFlags.NonPrimitive;
  const open = objects | TypeFlags.Any | TypeFlags.Unknown;
  return typesAt(call, index).some(({ flags }) => flags & open);
}

export function isNamedAsContext({ parameters: [first, second] }: ts.Signature): boolean {
  return CONTEXT_NAME.test(first?.name ?? "") || second?.name === "saved";
}

/** A first parameter such as `hp: number` is not meant for a context. */
export function mayTakeContext(call: ts.Signature): boolean {
  return call.parameters.length > 0 && (isNamedAsContext(call) || takesObject(call, 0));
}

/** Whether the first parameter cannot do without a value. An untyped one can if it is named like `_`. */
export function needsContext(checker: ts.TypeChecker, call: ts.Signature): boolean {
  if (requiredArguments(checker, call) === 0) return false;
  const isUnused = call.parameters[0]!.name.startsWith("_");
  const empty = TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Unknown;
  return !typesAt(call, 0).some(
    ({ flags }) => flags & empty || (flags & TypeFlags.Any && isUnused),
  );
}
