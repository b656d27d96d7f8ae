import { tmpdir } from "node:os";
import { execa } from "execa";
import gitUrlParse from "git-url-parse";
import type { Checkout } from "./checkout";
import { GitError } from "./command";
import { remoteIdentity } from "./repository";

const GH_TIMEOUT_MS = 20_000;

interface Remote {
  name: string;
  url: string;
  /** Fit to be shown: it has no credential and no path. */
  label: string;
}

interface Proposal {
  branch: string;
  head: string;
  title: string;
  body: string;
}

/** Where `git push` would send the branch. */
export function remoteFor({ config }: Checkout, branch: string | null): Remote | undefined {
  const keys = [`branch.${branch ?? ""}.pushremote`, "remote.pushdefault", `branch.${branch ?? ""}.remote`];
  const all = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const name = [...keys.map((key) => config.get(key)), "origin", ...all].find((one) => one && all.includes(one));
  const url = config.get(`remote.${name ?? ""}.url`);
  return name && url ? { name, url, label: remoteIdentity(url) ?? name } : undefined;
}

function requireRemote(checkout: Checkout, branch: string): Remote {
  const remote = remoteFor(checkout, branch);
  if (!remote) throw new GitError("conflict", "The repository has no remote. Add one there: git remote add origin URL");
  return remote;
}

export async function countUnpushed(checkout: Checkout, { name }: Remote, head: string): Promise<number> {
  return Number(await checkout.text(["rev-list", "--count", head, "--not", `--remotes=${name}`]));
}

/** Sends one commit to the remote's branch of the same name, and never by force. */
export async function push(checkout: Checkout, branch: string, head: string): Promise<Remote> {
  const remote = requireRemote(checkout, branch);
  const only = ["--no-verify", "--no-follow-tags", "--recurse-submodules=no", "--porcelain"];
  const { exitCode, stdout, stderr } = await checkout.run(
    ["push", ...only, "--", remote.name, `${head}:refs/heads/${branch}`],
    { inRepository: true, accept: (code) => code === 1 },
  );
  if (exitCode === 0) return remote;
  if (!stdout.includes("[rejected]")) throw new GitError("failed", `The push failed. ${stderr}`);
  throw new GitError(
    "conflict",
    `${branch} on ${remote.label} has commits that the folder lacks. Pull there, then push again.`,
  );
}

/** The host's page for proposing a branch. */
function compareLink(url: string, branch: string): string {
  const { resource, full_name, protocol, port } = gitUrlParse(url);
  const origin = /^https?$/.test(protocol)
    ? `${protocol}://${resource}${port ? `:${port}` : ""}`
    : `https://${resource}`;
  const name = encodeURIComponent(branch).replaceAll("%2F", "/");
  if (resource.includes("gitlab")) {
    return `${origin}/${full_name}/-/merge_requests/new?merge_request%5Bsource_branch%5D=${name}`;
  }
  if (resource === "bitbucket.org") return `${origin}/${full_name}/pull-requests/new?source=${name}`;
  return `${origin}/${full_name}/compare/${name}?expand=1`;
}

async function isDefaultBranch(checkout: Checkout, { name }: Remote, branch: string): Promise<boolean> {
  const ref = await checkout.lookUp(["symbolic-ref", "--quiet", `refs/remotes/${name}/HEAD`]);
  return ref ? ref === `refs/remotes/${name}/${branch}` : ["main", "master"].includes(branch);
}

/** Pushes, then asks the `gh` on `searchPath`. Where that is missing, signed out or of no use, gives a link. */
export async function openPullRequest(
  checkout: Checkout,
  { branch, head, title, body }: Proposal,
  searchPath: string,
): Promise<{ url: string; opened: boolean }> {
  const remote = requireRemote(checkout, branch);
  const repository = remoteIdentity(remote.url);
  if (!repository) {
    throw new GitError("conflict", `The remote ${remote.name} is a folder, which takes no pull requests.`);
  }
  if (await isDefaultBranch(checkout, remote, branch)) {
    throw new GitError("conflict", `${branch} is the default branch. A pull request needs a branch of its own.`);
  }
  await push(checkout, branch, head);
  const args = ["pr", "create", `--repo=${repository}`, `--head=${branch}`, `--title=${title}`, "--body-file=-"];
  // Outside the checkout, where the git that gh runs finds no configuration of the repository's.
  const { stdout, stderr } = await execa("gh", args, {
    cwd: tmpdir(),
    env: { PATH: searchPath, GH_PROMPT_DISABLED: "1" },
    input: body,
    timeout: GH_TIMEOUT_MS,
    reject: false,
  });
  // If the branch has one already, gh fails and names it.
  const url = /https?:\/\/\S+\/pull\/\d+/.exec(`${stdout}\n${stderr}`)?.[0];
  return { url: url ?? compareLink(remote.url, branch), opened: url !== undefined };
}
