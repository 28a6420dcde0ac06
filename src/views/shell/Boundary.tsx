import { Component, type ReactNode } from "react";
import { explain } from "../../worker/engine";
import { Alert } from "../shared/Alert";

/** Keeps a view's fault from taking the tabs, and with them the open run, off the page. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (error === undefined) return this.props.children;
    return (
      <Alert title="This view could not be drawn" refused={explain(error)}>
        <button type="button" onClick={() => this.setState({ error: undefined })}>
          Try again
        </button>
      </Alert>
    );
  }
}
