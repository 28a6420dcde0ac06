import type { AnchorHTMLAttributes, MouseEvent, SyntheticEvent } from "react";
import { useWorkspace } from "../../state/context";
import type { Selection, View } from "../../state/place";

interface Props extends AnchorHTMLAttributes<HTMLAnchorElement> {
  view: View;
  selection?: Selection;
  monitor?: string;
  /** In a study: the run to show, or null for the whole study. By default, the one that is shown. */
  member?: string | null;
}

/** A link inside the page. Its full address is made only when it is about to be used, as a slider changes them all. */
export function ViewLink({ view, selection, monitor, member, ...anchor }: Props) {
  const workspace = useWorkspace();
  const complete = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>): void => {
    currentTarget.setAttribute(
      "href",
      `#${workspace.address.fragment(workspace.destination(view, selection, monitor, member))}`,
    );
  };
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    workspace.go(view, selection, monitor, member);
  };
  return <a {...anchor} href={`#view=${view}`} onPointerEnter={complete} onFocus={complete} onClick={follow} />;
}
