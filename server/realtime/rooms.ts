export const room = {
  workspace: (id: string): string => `workspace:${id}`,
  user: (id: string): string => `user:${id}`,
  credential: (id: string): string => `credential:${id}`,
  thread: (id: string): string => `thread:${id}`,
  run: (id: string): string => `run:${id}`,
  device: (id: string): string => `device:${id}`,
};
