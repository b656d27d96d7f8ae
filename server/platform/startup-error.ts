/** A failure that the operator can fix. The message is one line, names the cause and the remedy, and holds no secret. */
export class StartupError extends Error {
  override readonly name = "StartupError";

  constructor(message: string, options?: ErrorOptions) {
    super(message.replace(/\s*\n\s*/g, " "), options);
  }
}
