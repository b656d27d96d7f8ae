import { Preset, PRESET_SUMMARIES, PRESETS } from "@muster/connector/protocol";
import type { ReactNode } from "react";
import { SelectField } from "../../../_ui/field";

export function presetHint(preset: Preset | null): string {
  return preset
    ? `${PRESET_SUMMARIES[preset]} The device and the workspace can still tighten it.`
    : "Its runs may wait for an approval.";
}

export function PresetField(props: { value: Preset | null; onChange: (preset: Preset | null) => void }): ReactNode {
  return (
    <SelectField
      label="Preset"
      hint={presetHint(props.value)}
      value={props.value ?? ""}
      onChange={({ target }) => props.onChange(Preset.safeParse(target.value).data ?? null)}
    >
      <option value="">None granted</option>
      {PRESETS.map((preset) => (
        <option key={preset}>{preset}</option>
      ))}
    </SelectField>
  );
}
