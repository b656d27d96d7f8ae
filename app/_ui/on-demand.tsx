import { useEffect, type ComponentType, type ReactNode } from "react";
import { Signal } from "../_lib/signal";
import { useSignal } from "../_lib/use-signal";
import { toastError } from "./toast";

interface OnDemand<Props> {
  (props: Props): ReactNode;
  /** Starts the download, on a sign that the component is about to be wanted. */
  preload: () => void;
}

/**
 * A component whose code is fetched when it is first shown. Unlike `next/dynamic` it does not suspend, since React
 * holds back whatever has suspended for 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile?: (props: Props) => ReactNode,
): OnDemand<Props> {
  const loaded = new Signal<ComponentType<Props> | undefined>(undefined);
  const download = async (): Promise<void> => loaded.set((await load()).default);

  function Loader(props: Props): ReactNode {
    const Component = useSignal(loaded);
    useEffect(() => {
      download().catch(() => toastError("This could not be loaded. Check your connection, then reload the page."));
    }, []);
    return Component ? <Component {...props} /> : meanwhile?.(props);
  }
  // A failure is told when the component is really wanted.
  return Object.assign(Loader, { preload: () => void download().catch(() => undefined) });
}
