import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../../../_lib/api";
import { refresh } from "../../../_lib/live/live";
import { Button } from "../../../_ui/button";
import { Input, onFields } from "../../../_ui/field";
import { ErrorNote } from "../../../_ui/note";

interface NameFormProps {
  label: string;
  name: string;
  rename: (name: string) => Promise<unknown>;
}

export function NameForm({ label, name, rename }: NameFormProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const save = useMutation({
    mutationFn: rename,
    onSuccess: () => refresh(api.accounts.pathKey()).then(() => setDraft(undefined)),
  });
  return (
    <>
      <form className="flex max-w-sm gap-2" onSubmit={onFields(() => save.mutate(draft ?? name))}>
        <Input aria-label={label} required value={draft ?? name} onChange={({ target }) => setDraft(target.value)} />
        <Button type="submit" disabled={save.isPending || draft === undefined}>
          Rename
        </Button>
      </form>
      <ErrorNote error={save.error} />
    </>
  );
}
