// The order of play. The next round goes to the attacker that has had the least CPU time for its weight. So a cheap
// one plays often and finds a gross fault soon, and a costly one never crowds it out.
import { pause } from './pause.ts';
import type { AttackerPlan } from './roster.ts';
import type { Outcome, Round } from './round.ts';
import type { RoundRunner } from './round-runner.ts';

/** What the sentry attacks: a model, a cut of one, or a live device. */
export interface Stream {
  attackers: AttackerPlan[];
  /** Whether there is anything new for that attacker. */
  isReady(attacker: AttackerPlan): boolean;
  roundFor(attacker: AttackerPlan): Round;
  /** Resolves to true if the attacker should play again at once. */
  settle(attacker: AttackerPlan, outcome: Outcome, round: Round): boolean | Promise<boolean>;
}

interface Player {
  weight: number;
  /** Its CPU time in milliseconds, divided by its weight. */
  spent: number;
  isReady(): boolean;
  /** Resolves to true if it should play again at once. */
  play(): Promise<boolean>;
}

/** Players join one after another. If all began level, the cheap ones would wait out every costly first round in a row. */
const STAGGER_MS = 10;
const IDLE_MS = 50;
const CANARY_INTERVAL_MS = 10_000;
/** What a round is charged if it tells of no cost, as when its worker dies. */
const FAILED_ROUND_MS = 1000;

export async function playRound(runner: RoundRunner, stream: Stream, attacker: AttackerPlan): Promise<boolean> {
  const round = stream.roundFor(attacker);
  const outcome = await runner.play(round);
  return outcome !== undefined && stream.settle(attacker, outcome, round);
}

function playersOf(runner: RoundRunner, stream: Stream): Player[] {
  return stream.attackers.map((attacker) => ({
    weight: attacker.weight,
    spent: 0,
    isReady: () => stream.isReady(attacker),
    play: () => playRound(runner, stream, attacker),
  }));
}

function canaryPlayer(runner: RoundRunner, attackers: AttackerPlan[]): Player {
  let [caught, dueAt] = [0, 0];
  return {
    weight: 1,
    spent: 0,
    isReady: () => performance.now() >= dueAt,
    async play(): Promise<boolean> {
      // An attacker that missed gets the canary again, or another's success would hide its fault.
      if (await runner.playCanary(attackers[caught % attackers.length])) caught++;
      dueAt = performance.now() + CANARY_INTERVAL_MS;
      return false;
    },
  };
}

/** Plays until `stopping` aborts. The caller then stops the runner. */
export async function keepAttacking(runner: RoundRunner, streams: Stream[], stopping: AbortSignal): Promise<void> {
  const { canaryAttackers } = await import('./canary.ts');
  const canary = canaryPlayer(runner, canaryAttackers());
  // The cheapest attacker of every stream has its first round before any costly one.
  const ranked = streams.flatMap((stream) => [...playersOf(runner, stream).entries()]).sort(([a], [b]) => a - b);
  const players = [canary, ...ranked.map(([, player], place) => ({ ...player, spent: STAGGER_MS * place }))];
  let again: Player | undefined;

  while ((await runner.rest()) && !stopping.aborted) {
    const ready = players.filter((player) => player.isReady());
    const least = Math.min(...ready.map(({ spent }) => spent));
    const player = again?.isReady() ? again : ready.find(({ spent }) => spent === least);
    if (player) {
      // One that was waiting for samples has saved nothing up.
      for (const other of players) other.spent = Math.max(other.spent, least);
      const before = runner.cpuMs;
      again = (await player.play()) ? player : undefined;
      player.spent += (runner.cpuMs - before || FAILED_ROUND_MS) / player.weight;
    } else {
      await pause(IDLE_MS, stopping);
    }
    // A new worker must prove itself. The streams keep their turns meanwhile, since other attackers may be well.
    if (runner.trouble && (await runner.rest())) await canary.play();
  }
}
