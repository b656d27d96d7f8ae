import { type GitResult, runGit } from "../../git/command";
import { clip } from "../../protocol";
import type { Environment } from "../../runner/environment";
import { ConnectorError, messageOf } from "../../state/errors";
import type { Settings } from "../config/folder";
import { credentialsFor } from "../config/token";
import { type Clone, SLOW_MS } from "./clone";

const FETCHED = "refs/autopilot/fetched";
const DENIED =
  /authentication failed|could not read (username|password)|permission (denied \(|to .* denied)|error: 40[13]|repository .*not found|host key verification/i;
const NO_REPOSITORY = /does not appear to be a git repository|not a git repository/i;
const TOKEN_REMEDY = "Put a token that may push in .env, or set up SSH or a credential helper.";

/** The branch that rounds push to. Only these calls get the token, and the person's SSH agent. */
export class Remote {
  constructor(
    private readonly clone: Clone,
    private readonly settings: Settings,
    private readonly access: { token: string | undefined; env: Environment; signal: AbortSignal },
  ) {}

  /** The commit that a round starts from: the branch's, or while that is missing the default branch's. */
  async fetch(): Promise<string> {
    const { repo_url: url, branch } = this.settings;
    await this.clone.reclaim();
    const listing = await this.reach(["ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*"]);
    const heads = [...listing.matchAll(/^\w+\trefs\/heads\/(.+)$/gm)].map(([, name]) => name);
    const usual = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
    const source = [branch, usual, "main", "master", ...heads].find((name) => heads.includes(name));
    if (!source) throw new ConnectorError("config", "The repository has no commit. Push a first one, with its tests.");
    await this.reach(["fetch", "--quiet", "--no-tags", "--", url, `+refs/heads/${source}:${FETCHED}`]);
    return this.clone.store.text(["rev-parse", FETCHED]);
  }

  /** Never by force. Returns git's words if the commit was not taken. */
  async push(commit: string, ...flags: string[]): Promise<string | undefined> {
    const { repo_url: url, branch } = this.settings;
    const only = ["--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", ...flags];
    const { exitCode, stderr } = await this.git(["push", ...only, "--", url, `${commit}:refs/heads/${branch}`]);
    if (exitCode === 0) return undefined;
    if (exitCode === 128 && DENIED.test(stderr)) throw await this.explain(stderr);
    return clip(stderr, 1500);
  }

  /** Unlike a push, a read may be cut short at any point. */
  private async reach(args: string[]): Promise<string> {
    const { exitCode, stdout, stderr } = await this.git(args, this.access.signal).catch((cause: unknown) => {
      throw new ConnectorError("unreachable", `The remote does not answer. ${messageOf(cause)}`, { cause });
    });
    if (exitCode !== 0) throw await this.explain(stderr);
    return stdout.toString();
  }

  private async explain(stderr: string): Promise<ConnectorError> {
    const { repo_url: url } = this.settings;
    const said = `Git says: ${clip(stderr, 1500)}`;
    if (DENIED.test(stderr)) return new ConnectorError("token", `The remote denies access. ${TOKEN_REMEDY} ${said}`);
    if (NO_REPOSITORY.test(stderr)) return new ConnectorError("config", `Correct repo_url. ${said}`);
    const needsToken = url.startsWith("https:") && !this.access.token;
    if (needsToken && (await this.git(["config", "--get-urlmatch", "credential.helper", url])).exitCode !== 0) {
      return new ConnectorError("token", `There is no token for the remote. ${TOKEN_REMEDY} ${said}`);
    }
    return new ConnectorError("unreachable", `The remote cannot be reached. ${said}`);
  }

  private git(args: string[], signal?: AbortSignal): Promise<GitResult> {
    const { settings, env } = credentialsFor(this.settings.repo_url, this.access.token);
    return runGit(this.clone.store.layout.top, args, {
      settings: [...settings, ["http.lowSpeedLimit", "1"], ["http.lowSpeedTime", "120"]],
      env: { ...this.access.env, ...env, LC_ALL: "C" },
      accept: () => true,
      timeoutMs: SLOW_MS,
      signal,
    });
  }
}
