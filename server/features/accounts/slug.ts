/** A name reduced to what fits a URL or a mention. Empty when it has no Latin letter or digit. */
export function slugify(name: string, maxLength: number): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "")
    .slice(0, maxLength)
    .replace(/-$/, "");
}

export function handleFor(name: string, email: string): string {
  const [firstName = ""] = name.split(" ");
  const [mailbox = ""] = email.split("@");
  return slugify(firstName, 24) || slugify(mailbox, 24) || "user";
}
