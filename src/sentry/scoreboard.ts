import type { Outcome } from './round.ts';

export interface Standing {
  rounds: number;
  samples: number;
  /** From its latest round. Undefined for an attacker that does not bet. */
  scoreBits?: number;
}

/** How each attacker of one stream is doing. */
export class Scoreboard {
  readonly standings: Map<string, Standing> = new Map();

  record(attacker: string, { samples, scoreBits }: Outcome): void {
    const before = this.standings.get(attacker) ?? { rounds: 0, samples: 0 };
    this.standings.set(attacker, { rounds: before.rounds + 1, samples: before.samples + samples, scoreBits });
  }

  /** The best score, or 0 before any bet. */
  get scoreBits(): number {
    const scores = [...this.standings.values()].flatMap(({ scoreBits }) => scoreBits ?? []);
    return scores.length > 0 ? Math.max(...scores) : 0;
  }

  get samples(): number {
    return [...this.standings.values()].reduce((total, { samples }) => total + samples, 0);
  }

  clearScores(): void {
    for (const standing of this.standings.values()) standing.scoreBits = undefined;
  }
}
