"""Each call gives what the command gives on Node."""

import json
import math
import pickle
import re
import shutil

import pandas
import pytest
from conftest import CHECKOUT

import timertrap
from timertrap._keywords import Keywords, as_keyword


def rounded(value):
    """Two engines may differ in the last bit of a logarithm."""
    return json.loads(json.dumps(value), parse_float=lambda text: float(f"{float(text):.10g}"))


@pytest.mark.parametrize("run", ["tabletop", "arm", "registered"])
def test_report(run, samples, command):
    assert rounded(timertrap.report(samples / run)) == rounded(command("report", samples / run, "--json"))


def test_settings(samples, command):
    run = samples / "tabletop"
    task = timertrap.report(run)["taskNames"][0]
    report = timertrap.report(
        run, alpha=0.2, window="time:20", hold_out=0.4, tasks=[task], thresholds={"timer": 50}, onsets={"hold": 3}
    )
    flags = ["--alpha=0.2", "--window=time:20", "--hold-out=0.4", "--threshold=timer=50", "--onset-limit=hold=3"]
    assert rounded(report) == rounded(command("report", run, "--json", "--task", task, *flags))


def test_table_and_compare(samples, command):
    study = next(samples.glob("*/study.json")).parent
    table = timertrap.table(study, alpha=0.2)
    assert rounded(table) == rounded(command("table", study, "--alpha=0.2", "--json"))
    first, second = table["methodNames"][:2]
    compared = command("compare", study, "--method", first, "--against", second, "--episodes", "--json")
    assert rounded(timertrap.compare(study, first, second, episodes=True)) == rounded(compared)


def as_clock(frame):
    """Scores that only tell the time. They differ at the start, or episodes would look like copies."""
    return frame.assign(risk=frame.time + (frame.time == 0) * frame.risk / 10)


def test_a_long_table_is_a_study(frame, auc):
    turned = as_clock(frame)
    parts = [
        own.assign(method=name, seed=seed) for name, own in [("ours", frame), ("clock", turned)] for seed in (0, 1)
    ]
    table = timertrap.table(
        pandas.concat(parts), name="kitchen", study={"columns": {"method": "method", "repeat": "seed"}}
    )
    [benchmark] = table["benchmarks"].values()
    assert (benchmark["methods"]["ours"]["auc"], benchmark["methods"]["ours"]["repeats"]) == (auc, 2)
    assert benchmark["methods"]["clock"]["auc"] == 0.5


def test_frames_by_name_are_methods_and_their_labels_are_told(frame, auc):
    with pytest.warns(UserWarning, match="Labels were proposed"):
        compared = timertrap.compare({"ours": frame, "clock": as_clock(frame)}, "ours")
    assert compared["overall"]["aucs"] == [auc, 0.5]
    assert compared["overall"]["difference"] + 0.5 == auc


def test_a_refused_run_of_a_study_is_told_with_its_keywords(frame):
    frames = {"seed0": frame, "seed1": frame.assign(risk=frame.time)}
    with pytest.warns(UserWarning, match=r"(?s)seed1\S* was refused.*as_is=\['copies'\]"):
        table = timertrap.table(frames, study={"runs": ["seed{repeat}"]})
    assert table["runs"]["open"] == 1


def test_flat_and_table_forms(frame, auc):
    report = timertrap.report(frame, thresholds={"timer": math.inf}, origin="simulated")
    flat = report.flat("eval/")
    assert (flat["eval/risk/auc"], flat["eval/timer/auc"], flat["eval/simulated"]) == (auc, 0.5, 1)
    assert all(math.isfinite(value) for value in flat.values())
    rows = pandas.DataFrame(report.rows()).set_index("monitor")
    assert (rows.auc["risk"], rows.threshold["timer"], rows.failures["risk"]) == (auc, math.inf, 16)
    assert [row["task"] for row in report.rows(by_task=True)] == ["lift", "pour"] * 2
    assert pickle.loads(pickle.dumps(report)).flat("eval/") == flat


def test_a_warning_of_the_report_is_one_in_python_too(frame):
    with pytest.warns(timertrap.Caution, match="names the task") as caught:
        timertrap.report(frame.drop(columns="task"), alpha=None)
    assert caught[0].filename == __file__


def test_a_question_says_what_to_pass(frame, auc):
    unnamed = frame.rename(columns={"success": "won", "time": "tick"})
    keywords = {}
    for expected in ["won", "tick"]:
        with pytest.raises(timertrap.Question, match=f"columns=.*'{expected}'") as asked:
            timertrap.report(unnamed, **keywords)
        # It must survive the way back from another process.
        keywords |= pickle.loads(pickle.dumps(asked.value)).answers[0].keywords
    assert keywords == {"columns": {"success": "won", "time": "tick"}}
    assert timertrap.report(unnamed, **keywords)["monitors"]["risk"]["ranking"]["auc"] == auc


def test_keywords_lie_over_run_json(frame, auc, tmp_path):
    frame.rename(columns={"success": "won"}).assign(value=-frame.risk).to_csv(tmp_path / "log.csv", index=False)
    (tmp_path / "run.json").write_text('{"format": 1, "name": "kept", "columns": {"success": "won"}}')
    report = timertrap.report(tmp_path, columns={"time": "time"}, monitors=[{"name": "value", "direction": "lower"}])
    assert (report["name"], report["monitors"]["value"]["ranking"]["auc"]) == ("kept", auc)


def test_a_mapping_that_departs_from_a_protocol_is_not_registered(samples):
    assert timertrap.report(samples / "registered", clock=False)["protocol"]["status"] == "exploratory"


@pytest.mark.parametrize(
    ("keywords", "error", "said"),
    [
        ({"alfa": 0.1}, TypeError, "no keyword 'alfa'"),
        ({"holdOut": 0.5}, TypeError, "Did you mean hold_out="),
        ({"time": "tick"}, TypeError, "columns={'time': 'tick'}"),
        ({"alpha": 5}, timertrap.Refusal, "a rate between 0 and 1"),
        ({"alpha": math.nan}, timertrap.Refusal, "a rate between 0 and 1"),
        ({"tasks": "stack"}, timertrap.Refusal, 'no task "stack"'),
        ({"columns": {"tiem": "time"}}, timertrap.Refusal, '"tiem" is unknown'),
    ],
)
def test_a_wrong_keyword_is_never_passed_over(keywords, error, said, frame):
    with pytest.raises(error, match=re.escape(said)):
        timertrap.report(frame, **keywords)


def test_the_keywords_are_the_settings_and_the_keys_of_run_json(frame):
    schema = json.loads((CHECKOUT / "dist/site/schemas/run.schema.json").read_text())
    recorded = {"$schema", "format", "protocolDigest", "openedAt", "calibrationEpisodes", "tidiedFrom", "exported"}
    keys = {*schema["properties"], *timertrap.report(frame)["settings"]} - recorded
    assert set(Keywords.__annotations__) == set(map(as_keyword, keys))


def test_export(frame, auc, command, tmp_path):
    bundle = timertrap.export(frame, tmp_path / "run.zip", alpha=0.2)
    report = command("report", bundle, "--json")
    assert (report["monitors"]["risk"]["ranking"]["auc"], report["settings"]["alpha"]) == (auc, 0.2)
    with pytest.raises(timertrap.Refusal, match="force=True"):
        timertrap.export(frame, bundle)
    with pytest.warns(UserWarning, match='task "first"'):
        timertrap.export(frame, bundle, force=True, name="Our lab", anonymous=True, rename={"lift": "first"})
    report = timertrap.report(bundle)
    assert (report["taskNames"], "Our lab" in json.dumps(report)) == (["first", "pour"], False)
    assert (timertrap.export(frame, tmp_path / "site") / "index.html").exists()
    assert "embedded-run" in timertrap.export(frame, tmp_path / "page.html").read_text()


def test_calibrate(samples, command):
    run = samples / "tabletop"
    monitor = timertrap.report(run)["monitorNames"][0]
    assert timertrap.calibrate(run, monitor) == json.loads(command("calibrate", run, "--monitor", monitor))


def test_figures(samples, command, tmp_path):
    written = timertrap.figures(samples / "tabletop", tmp_path / "python", width=5, monitor="forecaster")
    command("figures", samples / "tabletop", "-o", tmp_path / "node", "--width=5", "--monitor=forecaster")
    assert sorted(path.name for path in written) == sorted(path.name for path in (tmp_path / "node").iterdir())
    for path in written:
        if path.suffix in (".svg", ".txt"):
            assert path.read_text() == (tmp_path / "node" / path.name).read_text()
    assert {path.read_bytes()[:4] for path in written if path.suffix == ".pdf"} == {b"%PDF"}


def test_show_from_a_script_opens_the_browser(frame, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    timertrap.show(frame)
    [page] = tmp_path.iterdir()
    assert opened == [page.as_uri()]


def test_the_examples_of_the_manual_run(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "sample-runs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", print)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    blocks = re.findall(r"^```python\n(.*?)^```", (CHECKOUT / "docs/python.md").read_text(), re.M | re.S)
    assert len(blocks) > 3
    exec("\n".join(blocks), {})
