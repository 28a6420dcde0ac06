import type { AnchorHTMLAttributes, MouseEvent, SyntheticEvent } from "react";
import { useWorkspace } from "../../state/context";
import type { Selection, View } from "../../state/place";

interface Props extends AnchorHTMLAttributes<HTMLAnchorElement> {
  view: View;
  selection?: Selection;
  monitor?: string;
}

/** A link inside the page. Its full address is made only when it is about to be used, as a slider changes them all. */
export function ViewLink({ view, selection, monitor, ...anchor }: Props) {
  const workspace = useWorkspace();
  const complete = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>): void => {
    currentTarget.setAttribute(
      "href",
      `#${workspace.address.fragment(workspace.destination(view, selection, monitor))}`,
    );
  };
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    workspace.go(view, selection, monitor);
  };
  return <a {...anchor} href={`#view=${view}`} onPointerEnter={complete} onFocus={complete} onClick={follow} />;
}
