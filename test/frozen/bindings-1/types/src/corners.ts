import { component, persistent, Vec3 } from "reflectory";
import { Team } from "./scalars.js";

type Order = { team: Team.Red; count?: number | null } | { team: Team.Blue; tags: Set<string> };
type Result = { ok: true; score: number } | { ok: false; retry: Result | null };

@component
export class Corners {
  @persistent order: Order = { team: Team.Red };
  @persistent result: Result = { ok: true, score: 0 };
  @persistent loose: [number?, string?] = [];
  @persistent allies = new Map<Corners, [Corners | null, number]>();
  @persistent readonly home?: Vec3;
  @persistent rank!: Team;
  @persistent motto!: string | null;
}
