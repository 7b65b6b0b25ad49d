import { definition, persistent, struct, Vec2, type Asset, type Int } from "reflectory";
import { Displayable } from "./displayable.js";

@struct
export class Tiles {
  @persistent sheet: Asset<"texture"> = "";
  @persistent({ min: 1, max: 16 }) sheetColumns: Int = 4;
  @persistent({ min: 1, max: 16 }) sheetRows: Int = 3;
  /** From north to south. Each hexadecimal digit is a cell of the sheet, and a dot is bare floor. */
  @persistent({ validate: "checkRows" }) rows: string[] = [];

  /** The cell of the sheet that a character of `rows` stands for, if any. */
  cellOf(character: string): number | undefined {
    const cell = Number.parseInt(character, 16);
    return cell < this.sheetColumns * this.sheetRows ? cell : undefined;
  }

  protected checkRows(): string | false {
    const wrong = [...this.rows.join("")].find((c) => c !== "." && this.cellOf(c) === undefined);
    return wrong !== undefined && `The sheet has no cell "${wrong}"`;
  }
}

@definition({ label: "Room" })
export class RoomDefinition extends Displayable {
  /** Along x and z, about the room's entity. */
  @persistent({ min: 1, unit: "m" }) size = new Vec2(16, 12);
  /** They are stretched over the whole floor. */
  @persistent background = new Tiles();
  /** Places on the floor. Guards walk between them, and throw the player out to "entrance". */
  @persistent markers = new Map<string, Vec2>();
}
