import { button, component, persistent, struct } from "reflectory";

enum Fields { One, "two words" }
enum Default { Yes, No }
interface Self { "data-id": string; $ref: number; 0: boolean }

@component export class Binding {
  @persistent fields = Fields.One;
  @persistent default = Default.Yes;
  @persistent self: Self = { "data-id": "", $ref: 0, 0: false };
  @persistent w: "a" | 'b"\\' = "a";
  @persistent $id = "mine";
  @persistent "two words" = 1;
  @persistent größe = 1;
  @persistent 7 = 7;
}

@component export class field {
  @persistent map = new Map();
  @button delete(): void { this.map = new Map(); }
}

@struct export class Map { @persistent cells = new Uint8Array(); }

@component export class index { @persistent of: field | null = null; }

@component({ id: "new" }) class Flat {}
export { Flat as registry };
