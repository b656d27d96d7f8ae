import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { LoadFailure } from "../_shell/page-frame";
import { useAgents, useDevices } from "../_shell/queries";
import { Pairing } from "../devices/pairing";
import { ThreadStarter } from "../threads/_composer/thread-starter";
import { FoundClients } from "./found-clients";

export default function FirstRun(): ReactNode {
  const [devices, agents] = [useDevices(), useAgents()];
  if (!devices.data) return <LoadFailure query={devices} />;
  if (!agents.data) return <LoadFailure query={agents} />;

  const device = devices.data.findLast(({ canControl }) => canControl);
  const agent = agents.data.find(({ canUse }) => canUse);
  return (
    <div className="overflow-y-auto">
      <div className="mx-auto max-w-2xl px-4 py-8 md:px-8 md:py-14">
        <h2 className="text-xl font-semibold tracking-tight">Put your first agent to work</h2>
        <p className="mt-1.5 text-base text-muted">
          Agents run on your own machine, with your logins and your code. You talk to them here.
        </p>
        <ol className="mt-9">
          <Step number={1} title="Connect a device" done={device && `${device.name} is paired.`}>
            <Pairing />
          </Step>
          <Step number={2} title="Add an agent" done={agent && `@${agent.name} is on ${agent.device.name}.`}>
            {device ? <FoundClients device={device} /> : "Pick one of the coding agents found on your device."}
          </Step>
          <Step number={3} title="Send a first message">
            {agent ? <ThreadStarter greet={agent.name} /> : "Mention the agent, and watch it work."}
          </Step>
        </ol>
      </div>
    </div>
  );
}

interface StepProps {
  number: number;
  title: string;
  /** What came of the step, once it is done. */
  done?: string;
  /** Plain text while the step cannot be taken yet. */
  children: ReactNode;
}

function Step({ number, title, done, children }: StepProps): ReactNode {
  const note = done ?? (typeof children === "string" ? children : undefined);
  return (
    <li aria-current={note ? undefined : "step"} className="group flex gap-3.5">
      <div className="flex flex-col items-center">
        <span
          className={clsx(
            "flex size-6 items-center justify-center rounded-full text-xs font-medium",
            done ? "bg-good/12 text-good" : note ? "border border-line-strong text-muted" : "bg-accent text-white",
          )}
        >
          {done ? <Check role="img" aria-label="Done" className="size-3.5 stroke-[2.5]" /> : number}
        </span>
        <span className="my-1.5 flex-1 border-l group-last:hidden" />
      </div>
      <div className="min-w-0 flex-1 pb-8">
        <h3 className="text-base leading-6 font-medium">{title}</h3>
        {note ? <p className="wrap-anywhere text-muted">{note}</p> : <div className="mt-2">{children}</div>}
      </div>
    </li>
  );
}
