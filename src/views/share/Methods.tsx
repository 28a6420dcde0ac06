import { useState } from "react";
import { useQuery } from "../../state/use-query";
import { CopyButton } from "../shared/CopyButton";
import { Pending } from "../shared/Pending";

export function Methods({ blind }: { blind: boolean }) {
  const [open, setOpen] = useState(false);
  const { data, stale } = useQuery("methods", { blind }, { skip: !open });
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Methods paragraph</summary>
      {data === undefined || stale ? (
        <Pending />
      ) : (
        <div className="stack">
          <p className="share-methods">{data}</p>
          <CopyButton text={data}>Copy paragraph</CopyButton>
        </div>
      )}
    </details>
  );
}
