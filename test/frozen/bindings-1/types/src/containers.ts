import { component, persistent, type Int } from "reflectory";
import { Team } from "./scalars.js";

@component
export class Containers {
  @persistent ints: Int[] = [];
  @persistent frozen: readonly number[] = [];
  @persistent grid: (string | null)[][] = [];
  @persistent span: readonly [from: number, to: number] = [0, 1];
  @persistent entry: [string, Date, Int?] = ["", new Date(0)];
  @persistent bytes = new Uint8Array();
  @persistent longs = new BigInt64Array();
  @persistent flags: ReadonlySet<Team> = new Set();
  @persistent byTeam = new Map<Team, Int[]>();
  @persistent byDay: ReadonlyMap<Date, string> = new Map();
  @persistent byName: Record<string, boolean> = {};
  @persistent byNumber: Record<number, string[]> = {};
  @persistent score: Record<Team, number> = { [Team.Red]: 0, [Team.Blue]: 0 };
  @persistent some: Partial<Record<"a" | "b", Int>> = {};
}
