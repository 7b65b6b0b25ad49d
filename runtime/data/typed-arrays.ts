export interface TypedArray extends ArrayLike<number | bigint>, Iterable<number | bigint> {
  [index: number]: number | bigint;
  slice(): TypedArray;
}

export interface TypedArrayClass {
  new (length: number): TypedArray;
  new (buffer: ArrayBuffer): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export function elementOf(type: TypedArrayClass): "bigint" | "float32" | "number" | "int" {
  if (type.name.startsWith("Big")) return "bigint";
  if (type.name === "Float32Array") return "float32";
  return type.name === "Float64Array" ? "number" : "int";
}
