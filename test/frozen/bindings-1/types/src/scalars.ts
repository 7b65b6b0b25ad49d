import { component, persistent, type Asset, type Float32, type Int } from "reflectory";

export enum Team {
  Red,
  /** @was Navy */
  Blue,
}
export const enum Weather {
  Sun = "sun",
  Rain = "rain",
}
interface Stats {
  speed: Float32;
  armour: Int;
}
type Hits = Int;

@component
export class Scalars {
  @persistent ratio = 0.5;
  @persistent count: Hits = 1;
  @persistent single: Stats["speed"] = 0;
  @persistent big = 1n;
  @persistent on = true;
  @persistent text = "a";
  @persistent when = new Date(0);
  @persistent skin: Asset<"texture"> = "";
  @persistent team = Team.Red;
  @persistent weather = Weather.Sun;
  @persistent mode: "easy" | "normal" | "hard" = "easy";
  @persistent size: 512 | -1 | "auto" = 512;
  @persistent stat: keyof Stats = "speed";
  @persistent maybe?: number;
  @persistent nothing: string | null = null;
  @persistent either: Team | null | undefined = undefined;
}
