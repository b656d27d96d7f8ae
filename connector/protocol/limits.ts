export const PROTOCOL_VERSION = 1;

export const HEARTBEAT_MS = 15_000;
export const DEVICE_SILENT_MS = 60_000;
export const QUEUE_TIMEOUT_MS = 24 * 3_600_000;
export const ANSWER_TIMEOUT_MS = 24 * 3_600_000;

export const MAX_MESSAGE_CHARS = 100_000;
export const MAX_JOB_PROMPT_CHARS = 500_000;
/** A reply keeps this much of a run's text; the run's log has the rest. */
export const MAX_OUTPUT_CHARS = 200_000;
export const MAX_TOOL_OUTPUT_CHARS = 64_000;
export const MAX_EVENT_BYTES = 2_000_000;
export const MAX_RUN_BYTES = 100_000_000;

/** What a device sends before it waits for an acknowledgement; one larger event travels alone. */
export const UPLINK_WINDOW_BYTES = 512_000;
export const MAX_SOCKET_MESSAGE_BYTES = 8_000_000;

export const FILES_PATH = "/api/files";
export const MAX_FILE_BYTES = 25 * 2 ** 20;
export const MAX_FILES_PER_MESSAGE = 10;

export const HISTORY_PAGE = 100;
