export const room = {
  workspace: (id: string): string => `workspace:${id}`,
  member: (workspaceId: string, userId: string): string => `member:${workspaceId}:${userId}`,
  person: (userId: string): string => `person:${userId}`,
  credential: (id: string): string => `credential:${id}`,
  thread: (id: string): string => `thread:${id}`,
  run: (id: string): string => `run:${id}`,
  device: (id: string): string => `device:${id}`,
};
