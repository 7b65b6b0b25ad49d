import { TriggerRef, type TriggerEvent, type Volume } from "../builtins/trigger-ref.js";
import { Color, Quat, Transform, Vec3, Vec4 } from "../builtins/vectors.js";
import { quote } from "../data/describe.js";
import { refuse } from "../error.js";
import { defineFaults } from "../problems/fault.js";
import { fromMatrix, toMatrix } from "./matrix.js";
import type { Parameter, ParameterValueType, RequestType } from "./parameter.js";

/** The faults of Limon's flat form. */
export const genericFaults = /* @__PURE__ */ defineFaults({
  unnumberedObject: "The object it refers to has no number",
  malformedTrigger: "A trigger is [3, id, event], with an event from 1 to 3",
  beyond64Bits: (value: unknown) => `${value} does not fit in 64 bits`,
  wrongCount: (slots: number, count: unknown) =>
    `An array starts with its count, itself included, but ${slots} slots start with ${count}`,
  noGenericForm: (requestType: string, valueType: string, remedy: string) =>
    `Limon has no form for a ${requestType} parameter of type ${valueType}${remedy}`,
  labelOfChoice: (description: string) =>
    `Limon would take it for part of the choice ${quote(description)}. Give it another label`,
  surplusEntry: (description: string) => `No parameter is left for ${quote(description)}`,
});

/** An entry of the Limon engine's flat form. Entries have no key: they are matched by position. */
export interface GenericParameter {
  requestType: RequestType;
  description: string;
  valueType: ParameterValueType;
  /**
   * A `VEC4` is four numbers and a `MAT4` sixteen, column by column. An array starts with its
   * count, which includes itself. A `LONG` is a bigint only where no number could hold it.
   */
  value: string | number | bigint | boolean | number[];
  isSet: boolean;
}

/** The numbers by which Limon knows objects. Animations are numbered apart from the others. */
export interface ObjectNumbers {
  numberOf(object: object, requestType: RequestType): number | undefined;
  objectOf(id: number, requestType: RequestType): object | undefined;
}

type Flat = GenericParameter["value"];

/** How one kind of parameter is flattened. `from` gives `undefined` for a stale reference. */
export interface Form {
  requestType: RequestType;
  valueType: ParameterValueType;
  zero: Flat;
  to(value: never): Flat;
  from(flat: never): unknown;
}

export const REFERENCES = ["MODEL", "ANIMATION", "GUI_TEXT", "LIGHT", "SOUND", "CAMERA_RIG"];
const EVENTS: TriggerEvent[] = ["firstEnter", "enter", "exit"];
const VECTORS: Record<string, new () => object> = {
  "reflectory:Vec3": Vec3,
  "reflectory:Quat": Quat,
  "reflectory:Color": Color,
};

function same(value: Flat): Flat {
  return value;
}

function form(
  requestType: RequestType,
  valueType: ParameterValueType,
  zero: Flat,
  to: Form["to"] = same,
  from: Form["from"] = same,
): Form {
  return { requestType, valueType, zero, to, from };
}

export function formOf(parameter: Parameter, numbers: ObjectNumbers | undefined): Form {
  const { key, requestType, valueType } = parameter;
  const numberOf = (object: object): number =>
    numbers?.numberOf(object, requestType) ?? refuse(key, genericFaults.unnumberedObject);
  const objectOf = (id: number): object | undefined => numbers?.objectOf(Number(id), requestType);

  if (REFERENCES.includes(requestType)) return form(requestType, "LONG", 0, numberOf, objectOf);
  if (
    requestType === "TRIGGER" &&
    (parameter.types?.[0] ?? "reflectory:TriggerRef") === "reflectory:TriggerRef"
  ) {
    const to = ({ volume, event }: TriggerRef): Flat => [
      3,
      numberOf(volume!),
      EVENTS.indexOf(event) + 1,
    ];
    return form("TRIGGER", "LONG_ARRAY", [3, 0, 0], to, ([count, id, event]: number[]) => {
      if (count !== 3 || !(event! >= 0 && event! <= 3)) refuse(key, genericFaults.malformedTrigger);
      // Limon's editor saves event 0 where only the volume has been picked.
      const volume = event === 0 ? undefined : objectOf(id!);
      return volume && new TriggerRef(volume as Volume, EVENTS[event! - 1]);
    });
  }
  switch (valueType) {
    case "BOOLEAN":
      return form("SWITCH", valueType, false);
    case "STRING":
      return form(requestType === "MULTI_SELECT" ? requestType : "FREE_TEXT", valueType, "");
    case "DOUBLE":
      return form("FREE_NUMBER", valueType, 0, same, Number);
    case "LONG": {
      const big = parameter.bigint ?? typeof parameter.value === "bigint";
      const to = (value: number | bigint): Flat => {
        if (value >= 2n ** 63n || value < -(2n ** 63n))
          refuse(key, genericFaults.beyond64Bits(value));
        return Number.isSafeInteger(Number(value)) ? Number(value) : value;
      };
      return form("FREE_NUMBER", valueType, 0, to, (flat: number) =>
        big && Number.isInteger(flat) ? BigInt(flat) : flat,
      );
    }
    case "LONG_ARRAY":
    case "FLOAT_ARRAY": {
      const to = (items: number[]): Flat => [items.length + 1, ...items];
      return form("FREE_NUMBER", valueType, [1], to, (flat: number[]) => {
        const count = flat[0]!;
        if (!Number.isInteger(count) || count < 1 || count > flat.length) {
          refuse(key, genericFaults.wrongCount(flat.length, count));
        }
        return flat.slice(1, count);
      });
    }
    case "VEC4": {
      const like = (parameter.value ??
        new (VECTORS[parameter.types?.[0] ?? ""] ?? Vec4)()) as object;
      const axes = [...("r" in like ? "rgba" : "xyzw")];
      const to = (vector: Record<string, number>): Flat => axes.map((axis) => vector[axis] ?? 0);
      return form("COORDINATE", valueType, [0, 0, 0, 0], to, (flat: number[]) => {
        const vector = Object.assign(Object.create(Object.getPrototypeOf(like)), like);
        for (const [index, axis] of axes.entries()) if (axis in like) vector[axis] = flat[index];
        return vector;
      });
    }
    case "MAT4":
      if (Array.isArray(parameter.value)) {
        const copy = (matrix: number[]): number[] => [...matrix];
        return form("TRANSFORM", valueType, toMatrix(new Transform()), copy, copy);
      }
      if (!parameter.types || parameter.types[0] === "reflectory:Transform") {
        return form("TRANSFORM", valueType, toMatrix(new Transform()), toMatrix, fromMatrix);
      }
  }
  const remedy =
    requestType === "REFERENCE" ? ". Give the class that it refers to a `requestType`" : "";
  return refuse(key, genericFaults.noGenericForm(requestType, valueType, remedy));
}
