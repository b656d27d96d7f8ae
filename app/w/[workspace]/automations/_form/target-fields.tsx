import type { ReactNode } from "react";
import { SelectField, TextAreaField, TextField } from "../../../../_ui/field";
import { useDevices, useThreads } from "../../_shell/queries";
import type { Trigger } from "../queries";
import type { Choice } from "./targets";

interface WorkFieldsProps {
  choice: Choice;
  isWebhook: boolean;
  initial: Trigger["target"] | undefined;
}

export function WorkFields({ choice, isWebhook, initial }: WorkFieldsProps): ReactNode {
  const devices = useDevices().data;
  if (choice.workflow) {
    return (
      <TextField
        label="Input"
        name="input"
        className="font-mono"
        hint={`Optional JSON, which the script reads as w.input.${isWebhook ? " A call's body takes its place." : ""}`}
        autoComplete="off"
        defaultValue={initial?.type === "workflow" ? JSON.stringify(initial.input) : ""}
      />
    );
  }
  const { prompt, project } = initial?.type === "agent" ? initial : {};
  const onDevice = devices?.find(({ id }) => id === choice.deviceId)?.projects ?? [];
  // Saving must not drop a project that the list lacks.
  const projects = project ? [project, ...onDevice.filter(({ id }) => id !== project.id)] : onDevice;
  return (
    <>
      <TextAreaField
        label="Prompt"
        name="prompt"
        hint={isWebhook ? "The call's body is added below it, as data." : "Each run starts with a fresh context."}
        required
        defaultValue={prompt}
      />
      {projects.length > 0 && (
        <SelectField key={choice.deviceId} label="Project" name="project" defaultValue={project?.id}>
          <option value="">Agent’s own folder</option>
          {projects.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
    </>
  );
}

export function ThreadField({ trigger }: { trigger: Trigger | undefined }): ReactNode {
  const current = trigger?.thread;
  const others = useThreads().data?.filter(({ id, kind }) => kind !== "direct" && id !== current?.id) ?? [];
  return (
    <SelectField
      label="Post results to"
      name="thread"
      hint="Whoever can read the thread sees this automation."
      required={trigger && !current}
    >
      <option value="">{current?.title ?? (trigger ? "Choose a thread" : "A new private thread")}</option>
      {others.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </SelectField>
  );
}
