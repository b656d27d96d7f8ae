export * from "./events";
export * from "./limits";
export * from "./status";
export * from "./text";
export * from "./viewer";
