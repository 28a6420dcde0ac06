import type { ReportNotice } from "../../report/report-types";
import { IN_PROGRESS, STILL_RUNNING } from "../../run/in-progress";
import { OPEN_QUESTION } from "../../run/notice";
import { useStore, useWorkspace } from "../../state/context";
import { Notices } from "./Notices";
import { ViewLink } from "./ViewLink";

function WaysOn({ episodes = [], offerWindow }: ReportNotice) {
  const { changeSettings } = useWorkspace();
  return (
    <>
      {episodes.map(({ index, key }) => (
        <ViewLink key={index} view="episodes" selection={{ task: key.task, episode: key }} title={`Task ${key.task}`}>
          Episode {key.episode}
        </ViewLink>
      ))}
      {offerWindow && (
        <button type="button" onClick={() => changeSettings({ window: offerWindow })}>
          Use {offerWindow.replace("-", " ")}
        </button>
      )}
    </>
  );
}

/** Notices about the open run, with links to the episodes at fault and the window that avoids the problem. Open questions and a watched run's progress stand above the view instead. */
export function ReportNotices({ notices }: { notices: ReportNotice[] }) {
  const isWatched = useStore(({ run }) => run?.source.origin.watched !== undefined);
  const above = [OPEN_QUESTION, ...(isWatched ? [IN_PROGRESS, STILL_RUNNING] : [])];
  return (
    <Notices
      notices={notices.filter(({ code }) => !above.includes(code))}
      actions={(notice) => <WaysOn {...notice} />}
    />
  );
}
