export * from "./calls";
export * from "./device";
export * from "./events";
export * from "./limits";
export * from "./names";
export * from "./status";
export * from "./text";
export * from "./viewer";
