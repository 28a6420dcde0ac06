import type { AnchorHTMLAttributes, MouseEvent, SyntheticEvent } from "react";
import { go } from "../../state/actions";
import { currentFragment } from "../../state/address";
import type { Selection, View } from "../../state/place";

interface Props extends AnchorHTMLAttributes<HTMLAnchorElement> {
  view: View;
  selection?: Selection;
  monitor?: string;
}

/** A link inside the page. Its full address is made only when it is about to be used, as a slider changes them all. */
export function ViewLink({ view, selection = {}, monitor, ...anchor }: Props) {
  const complete = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>): void => {
    currentTarget.setAttribute(
      "href",
      `#${currentFragment({ view, selection, ...(monitor === undefined ? {} : { monitor }) })}`,
    );
  };
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(view, selection, monitor);
  };
  return <a {...anchor} href={`#view=${view}`} onPointerEnter={complete} onFocus={complete} onClick={follow} />;
}
