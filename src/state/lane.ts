/** Runs one job at a time and keeps only the newest of those that wait, so a fast slider builds no queue. */
export class Lane {
  private busy = false;
  private waiting: (() => Promise<void>) | null = null;

  async submit(job: () => Promise<void>): Promise<void> {
    this.waiting = job;
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.waiting) {
        const next = this.waiting;
        this.waiting = null;
        await next();
      }
    } finally {
      this.busy = false;
    }
  }

  clear(): void {
    this.waiting = null;
  }
}
