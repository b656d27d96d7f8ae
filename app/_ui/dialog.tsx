import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { useState, type ReactNode } from "react";
import { IconButton } from "./button";

export const PANEL =
  "top-[min(14dvh,8rem)] left-1/2 max-h-[80dvh] w-[calc(100%-1.5rem)] -translate-x-1/2 animate-appear overflow-y-auto rounded-xl border bg-raised";

interface ModalProps {
  className: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. Must contain a `ModalTitle`. */
export function Modal({ className, onClose, children }: ModalProps): ReactNode {
  // Radix gives the focus back only to a trigger of its own, which a lazily loaded dialog has not got.
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Primitive.Content
          aria-describedby={undefined}
          className={clsx("fixed z-40 shadow-float outline-none", className)}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export const ModalTitle = Primitive.Title;

export function Dialog({ title, onClose, children }: Omit<ModalProps, "className"> & { title: string }): ReactNode {
  return (
    <Modal className={clsx(PANEL, "max-w-lg p-5")} onClose={onClose}>
      <ModalTitle className="mb-3 pr-8 text-[0.9375rem] font-semibold wrap-anywhere">{title}</ModalTitle>
      {children}
      <IconButton icon={X} label="Close" className="absolute top-4 right-4" onClick={onClose} />
    </Modal>
  );
}
