// Each brand is optional, so plain values stay assignable while the checker keeps the name.

export interface IntBrand {
  readonly __int?: never;
}

export interface Float32Brand {
  readonly __float32?: never;
}

export interface AssetBrand<Type extends string> {
  readonly __asset?: Type;
}

/** A whole number, up to `Number.MAX_SAFE_INTEGER` either side of zero. */
export type Int = number & IntBrand;

/** A number that is saved with single precision, and so loads as `Math.fround` of itself. */
export type Float32 = number & Float32Brand;

/** The id of an asset of one type, such as `Asset<"texture">`. The empty string is no asset. */
export type Asset<Type extends string = string> = string & AssetBrand<Type>;
