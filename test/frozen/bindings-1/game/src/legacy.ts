import { defineHandWrittenType, type Parameter } from "reflectory";

export class Legacy {
  vector: Parameter[] = [
    { key: "hp", description: "Hit points", requestType: "FREE_NUMBER", valueType: "LONG", value: 5, isSet: true },
  ];

  getParameters(): Parameter[] {
    return this.vector;
  }

  setParameters(parameters: Parameter[]): void {
    this.vector = parameters;
  }
}

export const legacy = defineHandWrittenType(Legacy, { id: "legacy" });
