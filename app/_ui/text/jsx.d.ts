// hast-util-to-jsx-runtime takes its types from a global namespace, which React does not declare.
import type { JSX as ReactJsx } from "react/jsx-runtime";

declare global {
  namespace JSX {
    type ElementClass = ReactJsx.ElementClass;
    type Element = ReactJsx.Element;
    type IntrinsicElements = ReactJsx.IntrinsicElements;
  }
}
