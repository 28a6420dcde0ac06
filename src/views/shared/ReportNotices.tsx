import type { ReportNotice } from "../../report/report-types";
import { OPEN_QUESTION } from "../../run/notice";
import { useWorkspace } from "../../state/context";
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

/** Notices about the open run, with links to the episodes at fault and the window that avoids the problem. Open questions stand above the view instead. */
export function ReportNotices({ notices }: { notices: ReportNotice[] }) {
  return (
    <Notices
      notices={notices.filter(({ code }) => code !== OPEN_QUESTION)}
      actions={(notice) => <WaysOn {...notice} />}
    />
  );
}
