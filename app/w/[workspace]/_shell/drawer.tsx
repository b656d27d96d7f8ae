import type { ReactNode } from "react";
import { Modal, ModalTitle } from "../../../_ui/dialog";

export default function Drawer({ onClose, children }: { onClose: () => void; children: ReactNode }): ReactNode {
  return (
    <Modal className="inset-y-0 left-0 w-72 border-r bg-canvas" onClose={onClose}>
      <ModalTitle className="sr-only">Menu</ModalTitle>
      {children}
    </Modal>
  );
}
