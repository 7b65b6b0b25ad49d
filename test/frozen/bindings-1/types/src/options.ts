import { button, component, definition, persistent, type Migrations } from "reflectory";

const REACH = 25;

@definition({ requestType: "SOUND" })
export class Sound { @persistent volume = 1; }

/** Shoots at what it sees. */
@component({ id: "turret", label: "Gun turret", was: "Cannon", version: 2, retired: "heat" })
export class Turret {
  static migrations: Migrations = {
    2(fields) {
      fields["rate"] = 1 / fields["delay"];
      delete fields["delay"];
    },
  };

  /**
   * How far it "sees", in `metres` & <b>no</b> more: ${range} {{range}} \n.
   *
   * It's a second paragraph.
   */
  @persistent({ min: 0, max: REACH * 4, softMin: 1, softMax: REACH, step: 0.5, unit: "m", was: "radius" })
  range = 12;
  @persistent({ label: "Seeks", group: "Aim", onChange: "note" }) private homing = false;
  @persistent({ showIf: "homing", enableIf: "armed", validate: "checkRate" }) rate = 1;
  @persistent({ widget: "multiline", editorOnly: true, hidden: true }) notes = "";
  @persistent({ readOnly: true, constant: true }) serial = "T1";
  @persistent({ inline: true }) shot: Sound | null = null;
  @persistent hum: Sound | null = null;
  @persistent base!: Turret;

  log: string[] = [];

  get armed(): boolean { return this.range > 0 || !this.homing; }
  protected checkRate(rate: number): string | undefined { return rate > 9 ? "Too fast" : undefined; }
  note(): void { this.log.push("changed"); }
  afterLoad(): void { this.log.push("loaded"); }

  /** Fires once. */
  @button({ label: "Fire!", group: "Aim" }) fire(): void { this.log.push("fired"); }
  @button protected reset(): void { this.log = []; }
}
