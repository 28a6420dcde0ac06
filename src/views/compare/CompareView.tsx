import { useStore } from "../../state/context";
import { AddFiles } from "./AddFiles";
import { TwoMethods } from "./below";
import { StudyResults } from "./StudyResults";
import "./CompareView.css";

export default function CompareView() {
  const isStudy = useStore((state) => state.study !== null);
  return (
    <>
      {isStudy ? <StudyResults /> : <TwoMethods />}
      <AddFiles />
    </>
  );
}
