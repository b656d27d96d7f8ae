// The package has types from 1.6.0 on, but that version crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  /** Takes an exclusive lock on the whole file, unless another descriptor holds one. */
  export function tryLock(fd: number): boolean;
}
