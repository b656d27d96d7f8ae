import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-accent text-white shadow-control hover:brightness-95",
  secondary: "border border-line-strong bg-raised text-ink shadow-control hover:bg-sunken",
  ghost: "text-soft hover:bg-hover hover:text-ink",
  danger: "bg-danger text-white shadow-control hover:brightness-95",
};
const SIZES = {
  small: "h-6.5 px-2 text-xs pointer-coarse:h-8 [&_svg]:size-3.5",
  medium: "h-8 px-3 pointer-coarse:h-10",
  icon: "size-7 pointer-coarse:size-9",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that should look like a button. */
export function buttonClass({ variant = "secondary", size = "medium" }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none",
    "disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
  );
}

export function Button({ variant, size, className, ...props }: Look & ComponentProps<"button">): ReactNode {
  return <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...props} />;
}

type IconButtonProps = { icon: LucideIcon; label: string } & ComponentProps<typeof Button>;

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <Button variant="ghost" size="icon" aria-label={label} title={label} {...props}>
      <Icon />
    </Button>
  );
}
