/** The width that a conversation is read at. */
export const COLUMN = "mx-auto w-full max-w-[50rem] px-3 md:px-6";
