import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";

const CONTROL = "w-full min-w-0 rounded-md border border-line-strong bg-raised shadow-control -outline-offset-1";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx(CONTROL, "h-8 px-2.5 pointer-coarse:h-10", className)} {...props} />;
}

/** The browser's own list, which suits a phone and a screen reader best. */
export function Select({ className, small, ...props }: ComponentProps<"select"> & { small?: boolean }): ReactNode {
  return (
    <span className={clsx("relative inline-flex min-w-0 items-center", className)}>
      <select
        className={clsx(
          CONTROL,
          "appearance-none truncate pr-7 pl-2.5",
          small ? "field-sizing-content h-7 text-xs font-medium pointer-coarse:h-8" : "h-8 pointer-coarse:h-10",
        )}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute right-2 size-3.5 text-muted" />
    </span>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="grid gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  ...props
}: Omit<FieldProps, "children"> & ComponentProps<"input">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Input {...control} {...props} />}
    </Field>
  );
}

export function TextAreaField({
  label,
  hint,
  ...props
}: Omit<FieldProps, "children"> & ComponentProps<"textarea">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea
          className={clsx(CONTROL, "field-sizing-content max-h-64 min-h-20 px-2.5 py-1.5")}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export function SelectField({
  label,
  hint,
  ...props
}: Omit<FieldProps, "children"> & ComponentProps<"select">): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Select {...control} {...props} />}
    </Field>
  );
}

/** A submit handler that gets the form's text fields by name. */
export function onFields(handle: (field: (name: string) => string) => void): ComponentProps<"form">["onSubmit"] {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    handle((name) => {
      const value = data.get(name);
      return typeof value === "string" ? value : "";
    });
  };
}

export function NewPasswordField({ label, name }: { label: string; name: string }): ReactNode {
  return (
    <TextField
      label={label}
      name={name}
      type="password"
      hint="At least 8 characters."
      autoComplete="new-password"
      required
    />
  );
}
