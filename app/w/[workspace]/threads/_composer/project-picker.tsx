import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { Select } from "../../../../_ui/field";
import { useWorkspace } from "../../_shell/workspace";

interface Project {
  id: string;
  name: string;
}

interface ProjectPickerProps {
  project: Project | null;
  onChange: (project: Project | null) => void;
}

export function ProjectPicker({ project, onChange }: ProjectPickerProps): ReactNode {
  const { workspace } = useWorkspace();
  const projects = useQuery(api.projects.list.queryOptions({ workspace })).data?.items;
  if (!projects || (projects.length === 0 && !project)) return null;

  return (
    <Select
      small
      aria-label="Project"
      title="Where agents work in this thread"
      className="max-w-56"
      value={project?.id ?? ""}
      onChange={({ target }) => onChange(projects.find(({ id }) => id === target.value) ?? null)}
    >
      <option value="">Agent’s own folder</option>
      {project && !projects.some(({ id }) => id === project.id) && (
        <option value={project.id}>{project.name} (removed)</option>
      )}
      {projects.map(({ id, name, device }) => (
        <option key={id} value={id}>
          {projects.some((other) => other.name === name && other.id !== id) ? `${name} on ${device.name}` : name}
        </option>
      ))}
    </Select>
  );
}
